import { expect, test } from "vitest";
import { joinSamples } from "../../../core/speech.ts";
import { peakOf } from "../loudness.ts";
import { frameClip, splitAtPauses } from "./clips.ts";

const hum = (ms, level = 0.3) =>
  new Float32Array(ms * 16).map((_, at) => level * Math.sin((at * Math.PI) / 20));
const silence = (ms) => hum(ms, 0);

test.for([
  ["no margins", [hum(400)]],
  ["long silences", [silence(2_000), hum(400), silence(2_000)]],
  ["a noisy room", [hum(1_000, 0.05), hum(400), hum(300, 0.05)]],
  ["a key's click", [silence(100), hum(20, 0.9), silence(500), hum(400)]],
  ["a quiet microphone", [silence(300), hum(400, 0.002), silence(100)]],
])("a word is framed alike with %s", ([, parts]) => {
  const clip = frameClip(joinSamples(parts));
  expect(clip).toHaveLength((60 + 400 + 200) * 16);
  expect(peakOf(clip)).toBeCloseTo(0.1 * Math.SQRT2, 2);
  expect(peakOf(clip.subarray(-160))).toBeLessThan(0.001);
});

test("the weak last syllable of a sentence is kept", () => {
  const clip = frameClip(joinSamples([silence(300), hum(800), hum(400, 0.03), silence(100)]));
  expect(clip).toHaveLength((60 + 800 + 400 + 200) * 16);
});

test("the burst that ends a lone word is kept", () => {
  const clip = frameClip(joinSamples([silence(300), hum(300), silence(100), hum(20, 0.05), silence(400)]));
  expect(clip).toHaveLength((60 + 300 + 100 + 20 + 200) * 16);
});

test("nothing, silence and a constant hold no clip", () => {
  for (const samples of [silence(0), silence(500), silence(500).fill(0.2)]) {
    expect(frameClip(samples)).toBeUndefined();
  }
});

test("long audio is cut in its pauses and none of it is lost", () => {
  const samples = joinSamples([hum(18_000), silence(320), hum(21_000), silence(320), hum(15_000)]);
  expect(splitAtPauses(samples).map((piece) => piece.length / 16)).toEqual([18_160, 21_320, 15_160]);
});
