import { expect, test } from "vitest";
import { peakOf } from "./peak.ts";
import { SpeechQueue } from "./speech-queue.ts";

const RATE = 48_000;
const samplesIn = (ms, rate = RATE) => Math.round((ms / 1000) * rate);
const steady = (ms, level) => new Float32Array(samplesIn(ms, 24_000)).fill(level);
const largestStep = (sound) => peakOf(sound.slice(1).map((sample, index) => sample - sound[index]));

function player() {
  const reports = [];
  const queue = new SpeechQueue((progress) => reports.push(progress));
  return {
    queue,
    reports,
    push: (reply, chunk, samples, sampleRate = 24_000) => queue.push({ reply, chunk, sampleRate, samples }),
    play(ms) {
      const sound = new Float32Array(samplesIn(ms));
      for (let start = 0; start < sound.length; start += 128)
        queue.render(sound.subarray(start, start + 128));
      return sound;
    },
  };
}

test("chunks play in order, at full strength from the first sample and with no gap", () => {
  const { push, play } = player();
  push(1, 0, steady(101, 0.5));
  push(1, 1, steady(100, -0.5));
  const sound = play(300);

  expect(sound[samplesIn(1)]).toBeCloseTo(0.5, 2);
  expect(sound.findIndex((sample) => sample < 0)).toBe(samplesIn(101));
  expect(sound.findLastIndex((sample) => sample !== 0)).toBe(samplesIn(201) - 1);
});

test.each([16_000, 22_050, 24_000, 44_100])("a tone at %i Hz keeps its pitch and purity", (rate) => {
  const tone = (at) => (_, index) => 0.5 * Math.sin((2 * Math.PI * 4_000 * index) / at);
  const { push, play } = player();
  push(1, 0, Float32Array.from({ length: rate }, tone(rate)), rate);
  const error = play(500).map((sample, index) => sample - tone(RATE)(0, index));

  expect(peakOf(error.subarray(samplesIn(5)))).toBeLessThan(0.005);
});

test("progress is reported at the start, about every 100 ms, and once at the end", () => {
  const { push, play, reports } = player();
  push(7, 0, steady(350, 0.5));
  push(7, 1, new Float32Array());
  play(500);

  expect(reports.map(({ chunk, ms, finished }) => [chunk, Math.round(ms / 50) * 50, finished])).toEqual([
    [0, 0, false],
    [0, 100, false],
    [0, 200, false],
    [0, 300, false],
    [0, 350, true],
    [1, 0, true],
  ]);
});

test.each([
  ["duck", 0.125],
  ["pause", 0],
  ["stop", 0],
])("%s takes effect within 25 ms, with no click", (action, level) => {
  const { queue, push, play } = player();
  push(1, 0, steady(1_000, 0.5));
  const before = play(100).subarray(-10);
  queue.control(1, action);
  const after = play(25);

  expect(after.at(-1)).toBeCloseTo(level, 3);
  expect(largestStep(Float32Array.of(...before, ...after))).toBeLessThan(0.002);
});

test("resuming after a pause fades in 400 ms earlier, and progress never goes back", () => {
  const { queue, push, play, reports } = player();
  push(
    1,
    0,
    Float32Array.from({ length: 24_000 }, (_, index) => index / 24_000),
  );
  play(580);
  queue.control(1, "pause");
  play(2_000);
  queue.control(1, "resume");
  const resumed = play(1_000);

  expect(resumed[0]).toBeCloseTo(0, 2);
  expect(resumed[samplesIn(50)]).toBeCloseTo(0.6 - 0.4 + 0.05, 2);
  const times = reports.map(({ ms }) => ms);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toMatchObject({ ms: 1_000, finished: true });
});

test("resuming after mere ducking repeats nothing", () => {
  const { queue, push, play, reports } = player();
  push(1, 0, steady(1_000, 0.5));
  queue.control(1, "duck");
  play(600);
  queue.control(1, "resume");
  play(410);

  expect(reports.at(-1).finished).toBe(true);
});

test("a pause that arrives before the sound holds it", () => {
  const { queue, push, play, reports } = player();
  queue.control(1, "pause");
  push(1, 0, steady(100, 0.5));
  expect(peakOf(play(200))).toBe(0);
  expect(reports).toEqual([]);

  queue.control(1, "resume");
  expect(peakOf(play(200))).toBeGreaterThan(0.4);
});

test("a stopped reply's late frames are dropped, and the next reply plays", () => {
  const { queue, push, play, reports } = player();
  push(1, 0, steady(500, 0.5));
  push(1, 1, steady(500, 0.5));
  play(50);
  queue.control(1, "stop");
  queue.control(1, "resume");
  push(1, 2, steady(500, 0.5));
  push(2, 0, steady(100, -0.5));

  expect(play(1_000)[samplesIn(25)]).toBeCloseTo(-0.5, 2);
  expect(reports.filter(({ finished }) => finished)).toMatchObject([{ reply: 2, chunk: 0 }]);
});

test("after a reconnection, a stopped reply's number may be used again", () => {
  const { queue, push, play } = player();
  queue.control(1, "stop");
  queue.clear();
  push(1, 0, steady(100, 0.5));

  expect(peakOf(play(50))).toBeGreaterThan(0.4);
});
