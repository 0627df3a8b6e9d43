import { afterAll, expect, test } from "vitest";
import { fakeSettings } from "../../../../test/fakes/settings.ts";
import { needModel } from "../../../../test/support/needs.ts";
import { durationMs } from "../../../core/speech.ts";
import { activeLevel, envelope, peakOf } from "../loudness.ts";
import { speechSettings } from "../settings.ts";
import { createSynthesizer } from "../synthesizer.ts";

const ENGLISH = { speed: 1, language: "en" };
const SENTENCE = "Head north past the old tower, and open the gate.";
const installed = [];
const settings = fakeSettings(speechSettings);
const models = { require: async () => installed[0], all: async () => installed };
const synthesizer = createSynthesizer({ models, settings, outbound: undefined });
afterAll(() => synthesizer.close());

function piper(context) {
  const path = needModel(context, "piper-ljspeech", "en_US-ljspeech-medium.onnx");
  installed[0] = { id: "piper-ljspeech", name: "Linda", format: "piper", path };
  installed[1] = { id: "broken", name: "Broken", format: "piper", path: "missing.onnx" };
  return synthesizer;
}

test("Piper's speech starts at once, is evenly loud and follows the speed", async (context) => {
  const slow = await piper(context).synthesize(SENTENCE, { ...ENGLISH, speed: 0.7 });
  const fast = await piper(context).synthesize(SENTENCE, { ...ENGLISH, speed: 2 });
  expect(durationMs(slow)).toBeGreaterThan(durationMs(fast) * 1.4);
  for (const { samples } of [slow, fast]) {
    expect(peakOf(samples.subarray(0, 330))).toBeGreaterThan(0.001);
    expect(activeLevel(envelope(samples, 110))).toBeCloseTo(0.1, 1);
  }
});

test("text with nothing to pronounce gives an empty sound", async (context) => {
  for (const text of ["", "… 😀", "你好"]) {
    expect((await piper(context).synthesize(text, ENGLISH)).samples).toHaveLength(0);
  }
});

test("it speaks only English", async (context) => {
  expect([await piper(context).prepare("en"), await piper(context).prepare("fr")]).toEqual([true, false]);
});

test("an unknown or broken voice is a fault, and speech goes on afterwards", async (context) => {
  const speak = (voice) => piper(context).synthesize("Hello.", { ...ENGLISH, voice });
  await expect(speak("nobody")).rejects.toThrow('"nobody" is not installed');
  await expect(speak("broken")).rejects.toThrow("Broken could not be loaded");
  expect(durationMs(await speak())).toBeGreaterThan(400);
});

test("a stored voice that was removed gives way to the usual one, and the check says so", async (context) => {
  await settings.update({ embedded_voice: "af_gone" });
  expect(await piper(context).check()).toMatchObject({
    ok: true,
    detail: 'Speaks with Linda, since "af_gone" is not installed.',
  });
});
