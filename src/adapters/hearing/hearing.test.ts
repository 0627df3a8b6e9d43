import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { joinSamples } from "../../core/speech.ts";
import { FRAME_MS, FRAME_SAMPLES, MIC_RATE } from "../../protocol/audio-frames.ts";
import { framesOf } from "../../voice/recordings.ts";
import { decodeRecording } from "../audio/index.ts";
import { createHearing } from "./index.ts";

const fixture = (name) => decodeRecording(readFileSync(`test/fixtures/speech/${name}.wav`), name);
const [remember, question, stop] = await Promise.all(["remember", "question", "stop"].map(fixture));
const silence = (ms) => new Float32Array((ms * MIC_RATE) / 1000);
const OUR_REPLY = joinSamples([remember, question, silence(600)]);

function openEar(context, turnModel) {
  const hearing = createHearing({ models: { find: async () => turnModel } });
  context.onTestFinished(() => hearing.close());
  return hearing.open();
}

/** When, in ms, each frame that counts as speech ends. */
const voicedAt = (heard) =>
  heard.flatMap(({ speech }, index) => (speech >= 0.5 ? (index + 1) * FRAME_MS : []));

/** Our reply, coming back by each `[delay in ms, gain]` path, over a faint hiss and perhaps the player. */
function overSpeakers(paths, player = silence(0)) {
  let seed = 1;
  const mic = OUR_REPLY.map((_, at) => {
    seed = (seed * 48_271) % 2_147_483_647;
    const echoes = paths.map(([ms, gain]) => gain * (OUR_REPLY[at - (ms * MIC_RATE) / 1000] ?? 0));
    return echoes.reduce((sum, echo) => sum + echo, (player[at] ?? 0) + (seed / 2_147_483_647 - 0.5) * 0.002);
  });
  const played = framesOf(OUR_REPLY);
  return framesOf(mic).map((frame, index) => ({ ...frame, played: played[index].mic }));
}

test("speech is found where it is, and a hum or silence is none", async (context) => {
  const hum = silence(1_000).map((_, at) => 0.2 * Math.sin((2 * Math.PI * 100 * at) / MIC_RATE));
  const voiced = voicedAt(
    await openEar(context).hear(framesOf(joinSamples([hum, silence(1_000), question]))),
  );
  expect(voiced[0]).toBeGreaterThan(2_200);
  expect(voiced.length * FRAME_MS).toBeGreaterThan(600);
});

const ROOMS = {
  "open speakers": [[120, 0.25]],
  "a laptop's own speakers": [[20, 0.7]],
  "a wireless speaker in a bare room": [
    [310, 0.3],
    [327, 0.12],
    [362, 0.06],
  ],
};

test.for(Object.keys(ROOMS))("our own voice from %s is not speech", async (room, context) => {
  const frames = overSpeakers(ROOMS[room]);
  const unaided = await openEar(context).hear(frames.map(({ mic }) => ({ mic })));
  expect(voicedAt(unaided).length).toBeGreaterThan(50);
  expect(voicedAt(await openEar(context).hear(frames))).toEqual([]);
});

test.for(Object.keys(ROOMS))("the player is heard through our own voice from %s", async (room, context) => {
  const firstSoundMs = 1_700;
  const player = joinSamples([silence(firstSoundMs - 200), stop]);
  const [first] = voicedAt(await openEar(context).hear(overSpeakers(ROOMS[room], player)));
  expect(first).toBeGreaterThan(firstSoundMs);
  expect(first).toBeLessThan(firstSoundMs + 300);
});

test("with no turn model there is no verdict on the tone, and a broken one does not stop the hearing", async (context) => {
  const frames = [{ mic: new Float32Array(FRAME_SAMPLES) }];
  const plain = openEar(context);
  await plain.hear(frames);
  expect(await plain.soundsFinished(0, 1)).toBeUndefined();

  const broken = openEar(context, { path: "test/fixtures/speech/stop.wav" });
  await broken.hear(frames);
  await expect(broken.soundsFinished(0, 1)).rejects.toMatchObject({ code: "turn_model_broken" });
  expect(await broken.hear(frames)).toHaveLength(1);
});
