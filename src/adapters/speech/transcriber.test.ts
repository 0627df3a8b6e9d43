import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { normalisedWords, wordErrorRate } from "../../../bench/support/word-errors.ts";
import { fakeSettings } from "../../../test/fakes/settings.ts";
import { needModel } from "../../../test/support/needs.ts";
import { joinSamples } from "../../core/speech.ts";
import { decodeRecording } from "../audio/index.ts";
import { speechSettings } from "./settings.ts";
import { createTranscriber } from "./transcriber.ts";

function transcriberAt(path, values) {
  const model = { id: "moonshine-base", name: "Moonshine", format: "moonshine", path };
  const models = { require: async () => model, all: async () => [model] };
  return createTranscriber({ models, settings: fakeSettings(speechSettings, values) });
}

let shared;
function moonshine(context) {
  shared ??= transcriberAt(needModel(context, "moonshine-base"));
  return shared;
}
afterAll(() => shared?.close());

const recording = (name) => decodeRecording(readFileSync(`test/fixtures/speech/${name}.wav`), name);
const silence = (seconds) => new Float32Array(seconds * 16_000);
const hissing = (samples, level) => samples.map((sample, at) => sample + level * Math.sin(at * at * 1.7));

const CONDITIONS = {
  "as recorded": (samples) => samples,
  "very quiet": (samples) => samples.map((sample) => sample / 100),
  "amid long silence": (samples) => joinSamples([silence(2), samples, silence(2)]),
  "amid hiss": (samples) => hissing(joinSamples([silence(1), samples]), 0.01),
};

test.for(Object.keys(CONDITIONS))("short phrases are heard once each, %s", async (condition, context) => {
  const transcriber = moonshine(context);
  for (const [name, said] of Object.entries({
    stop: "stop",
    "thank-you": "thank you",
    question: "what is my quest",
  })) {
    const heard = await transcriber.transcribe(CONDITIONS[condition](await recording(name)));
    expect(normalisedWords(heard).join(" ")).toBe(said);
  }
});

test("silence and hiss hold no words", async (context) => {
  for (const samples of [silence(0), silence(0.01), silence(2), hissing(silence(2), 0.05)]) {
    expect(await moonshine(context).transcribe(samples)).toBe("");
  }
});

test("a recording longer than the model can take is heard to its end", async (context) => {
  const parts = [await recording("question"), silence(20), await recording("thank-you"), silence(20)];
  const heard = await moonshine(context).transcribe(joinSamples([...parts, await recording("stop")]));
  expect(normalisedWords(heard).join(" ")).toBe("what is my quest thank you stop");
});

test("an aborted call rejects and the next one works", async (context) => {
  const samples = await recording("question");
  const controller = new AbortController();
  const aborted = moonshine(context).transcribe(samples, controller.signal);
  controller.abort(new Error("the player went on"));
  await expect(aborted).rejects.toThrow("the player went on");
  expect(await moonshine(context).transcribe(samples)).toMatch(/quest/i);
});

test("another language with no Whisper model says what to do", async () => {
  const transcriber = transcriberAt("unused", { stt_language: "de" });
  await expect(transcriber.transcribe(silence(1))).rejects.toThrow(/only English.*Whisper/);
});

test("a folder that holds no model is a fault that names the file", async () => {
  await expect(transcriberAt("test/fixtures").warm()).rejects.toThrow(/could not be loaded.*config\.json/);
});

test("a language is accepted with its region and in any case", () => {
  expect(speechSettings.stt_language.schema.parse(" pt_BR ")).toBe("pt");
  expect(speechSettings.stt_language.schema.safeParse("German").success).toBe(false);
});

test("word errors count what was misheard and not how it was written", () => {
  const rate = (said, heard) => wordErrorRate([{ said, heard }]);
  expect(rate("mister lee's one thousand two hundred forty one ill used", "Mr. Lee’s 1,241 ill-used!")).toBe(
    0,
  );
  expect(rate("three point five percent", "3.5%")).toBe(0);
  expect(rate("open the old gate", "open a old gate now")).toBe(0.5);
  expect(rate("open the old gate", "")).toBe(1);
});
