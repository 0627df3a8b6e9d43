import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { durationMs } from "../../core/speech.ts";
import { LIMITS } from "../../protocol/common.ts";
import { decodeRecording, encodeWav, resample } from "./index.ts";

const fixture = (name) => readFileSync(`test/fixtures/speech/${name}`);
const tone = (hertz, sampleRate, seconds = 1) =>
  new Float32Array(sampleRate * seconds).map(
    (_, at) => 0.5 * Math.sin((2 * Math.PI * hertz * at) / sampleRate),
  );
const dot = (a, b) => a.reduce((sum, sample, at) => sum + sample * b[at], 0);
const likeness = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));

/** A second of 440 Hz. `gains` has one entry a channel. */
function wav({ bits = 16, float = false, rate = 44_100, gains = [1], extensible = false, claims }) {
  const size = bits / 8;
  const data = Buffer.alloc(rate * gains.length * size);
  let at = 0;
  for (const sample of tone(440, rate)) {
    for (const gain of gains) {
      const whole = Math.round(sample * gain * (2 ** (bits - 1) - 1));
      if (float) at = bits === 64 ? data.writeDoubleLE(sample, at) : data.writeFloatLE(sample, at);
      else at = bits === 8 ? data.writeUInt8(whole + 128, at) : data.writeIntLE(whole, at, size);
    }
  }
  const format = Buffer.alloc(extensible ? 40 : 16);
  format.writeUInt16LE(float ? 3 : 1, extensible ? 24 : 0);
  if (extensible) format.writeUInt16LE(0xfffe, 0);
  format.writeUInt16LE(gains.length, 2);
  format.writeUInt32LE(rate, 4);
  format.writeUInt16LE(gains.length * size, 12);
  format.writeUInt16LE(bits, 14);
  const chunk = (id, body, length = body.length) =>
    Buffer.concat([Buffer.from(id), Buffer.from(Uint32Array.of(length).buffer), body]);
  const chunks = [chunk("fmt ", format), chunk("LIST", Buffer.from("INFO")), chunk("data", data, claims)];
  return chunk("RIFF", Buffer.concat([Buffer.from("WAVE"), ...chunks]));
}

test.for([
  { bits: 8, rate: 8_000 },
  { bits: 16, rate: 11_025, gains: [1, 1] },
  { bits: 24, rate: 96_000, gains: [1, 1, 1, 1, 1, 1], extensible: true },
  { bits: 32, rate: 384_000 },
  { bits: 32, float: true, extensible: true },
  { bits: 64, float: true },
  { gains: [0, 1] },
  { gains: [1, -1] },
  { claims: 0 },
  { claims: 0xffffffff },
  { claims: 2_000_000_000 },
])("a WAV file gives the same sound however it is stored: %j", async (shape) => {
  const samples = await decodeRecording(wav(shape), "tone.wav");
  expect(samples).toHaveLength(16_000);
  expect(likeness(samples, tone(440, 16_000))).toBeGreaterThan(0.98);
});

test.for([
  ["RF64", 0],
  ["RIFX", 0],
  ["\x55\0", 20],
])("a rare kind of WAV is named as that, not as damaged: %j", async ([mark, at]) => {
  const file = wav({});
  file.write(mark, at, "latin1");
  await expect(decodeRecording(file, "tone.wav")).rejects.toThrow("rare kind of WAV");
});

const COMPRESSED = ["stop.flac", "stop.mp3", "stop.ogg", "stop.opus"];

test.for(COMPRESSED)("%s gives the same sound as the WAV, whatever it is called", async (name) => {
  const original = await decodeRecording(fixture("stop.wav"), "stop.wav");
  const samples = await decodeRecording(fixture(`formats/${name}`), "misnamed.wav");
  expect(Math.abs(samples.length - original.length)).toBeLessThan(400);
  // Opus's speech mode keeps the sound and not the waveform: ffmpeg's own decoding of this file scores 0.95.
  expect(likeness(original.subarray(0, -400), samples.subarray(0, original.length - 400))).toBeGreaterThan(
    name.endsWith(".opus") ? 0.94 : 0.98,
  );
});

test("no FLAC frame is lost when a piece would end inside its header", async () => {
  const flac = fixture("formats/stop.flac");
  const whole = await decodeRecording(flac, "stop.flac");
  const frameAt = flac.lastIndexOf(Buffer.of(0xff, 0xf8), 16_000);
  for (let split = 1; split <= 6; split++) {
    // A padding block after the stream's description moves that frame across the 16 kB mark.
    const padding = Buffer.alloc(16_384 - split - frameAt);
    padding.writeUInt32BE(0x01_000000 + padding.length - 4);
    const moved = Buffer.concat([flac.subarray(0, 42), padding, flac.subarray(42)]);
    expect(await decodeRecording(moved, "stop.flac")).toEqual(whole);
  }
});

test.for(["stop.wav", ...COMPRESSED.map((name) => `formats/${name}`)])(
  "a cut %s is refused",
  async (name) => {
    const bytes = fixture(name);
    await expect(decodeRecording(bytes.subarray(0, bytes.length * 0.8), name)).rejects.toThrow(
      `${name} is damaged`,
    );
  },
);

test.for([
  ["is empty", () => new Uint8Array()],
  ["is not a WAV, FLAC, MP3 or Ogg", () => readFileSync("test/fixtures/pictures/quest.png")],
  ["holds no sound", () => encodeWav({ samples: new Float32Array(), sampleRate: 16_000 })],
  ["is damaged (it claims 1 samples", () => encodeWav({ samples: new Float32Array(9), sampleRate: 1 })],
  ["is damaged (some of its samples", () => wav({ bits: 32, float: true }).fill(0xff, 1_000, 1_100)],
  ["is over the limit of 50 MB", () => new Uint8Array(LIMITS.recordingBytes + 1)],
  [
    "is over the limit of 10 minutes",
    () => encodeWav({ samples: new Float32Array(4_000 * 602), sampleRate: 4_000 }),
  ],
])("a file that %s", async ([cause, bytes]) => {
  await expect(decodeRecording(bytes(), "Željko.wav")).rejects.toMatchObject({
    name: "Fault",
    message: expect.stringContaining(`Željko.wav ${cause}`),
  });
});

test("an encoded WAV decodes to the same samples", async () => {
  const samples = tone(440, 16_000);
  const decoded = await decodeRecording(encodeWav({ samples, sampleRate: 16_000 }), "tone.wav");
  expect(decoded.every((sample, at) => Math.abs(sample - samples[at]) < 1e-4)).toBe(true);
});

test("resampling removes what the new rate cannot hold, and does not fold it down", async () => {
  const { samples } = await resample({ samples: tone(11_000, 48_000), sampleRate: 48_000 }, 16_000);
  expect(dot(samples, samples) / samples.length).toBeLessThan(1e-5);
});

test("resampling upwards keeps the length and pitch", async () => {
  const sound = await resample({ samples: tone(440, 22_050, 3), sampleRate: 22_050 }, 48_000);
  expect(durationMs(sound)).toBe(3_000);
  expect(likeness(sound.samples, tone(440, 48_000, 3))).toBeGreaterThan(0.999);
});
