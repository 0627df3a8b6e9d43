import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { startKokoroServer } from "../../../../test/fakes/kokoro-server.ts";
import { fakeSettings } from "../../../../test/fakes/settings.ts";
import { durationMs } from "../../../core/speech.ts";
import { peakOf } from "../loudness.ts";
import { speechSettings } from "../settings.ts";
import { createSynthesizer } from "../synthesizer.ts";

const ENGLISH = { speed: 1, language: "en" };
const PATIENTLY = { timeout: 30_000 };
let server;
let settings;
let synthesizer;

beforeEach(async () => {
  server = await startKokoroServer();
  settings = fakeSettings(speechSettings, { tts_provider: "kokoro", kokoro_base_url: server.url });
  synthesizer = createSynthesizer({ models: undefined, settings, outbound: () => fetch });
});

afterEach(async () => {
  vi.useRealTimers();
  synthesizer.close();
  await server.close();
});

test("the server's sound starts at once, at our level, and ends with a pause that suits the text", async () => {
  const sentence = await synthesizer.synthesize("Go north.", ENGLISH);
  const clause = await synthesizer.synthesize("Go north,", ENGLISH);
  expect(durationMs(sentence)).toBeCloseTo(5 + 500 + 30 + 300);
  expect(durationMs(clause)).toBeCloseTo(5 + 500 + 30 + 130);
  expect(peakOf(sentence.samples.subarray(0, 240))).toBeCloseTo(0.1 * Math.SQRT2, 2);
});

test("the address works without /v1, a blend is passed on, and speed is kept in range", async () => {
  await settings.update({
    kokoro_base_url: server.url.replace("/v1", ""),
    kokoro_voice: "af_heart(2)+bf_emma(1)",
  });
  await synthesizer.synthesize("Hello.", { ...ENGLISH, speed: 9 });
  expect(server.requests).toMatchObject([{ input: "Hello.", voice: "af_heart(2)+bf_emma(1)", speed: 4 }]);
});

test("the server's markup arrives as plain words, and bare signs are not sent", async () => {
  await synthesizer.synthesize("Wait [pause:99s] at [Ys](/is/) [[pause:9s]](x)", ENGLISH);
  expect((await synthesizer.synthesize("... []", ENGLISH)).samples).toHaveLength(0);
  expect(server.requests.map(({ input }) => input)).toEqual(["Wait pause:99s at Ys pause:9s (x)"]);
});

test.for([false, true])("voices are listed (legacy shape: %s)", async (legacy) => {
  server.legacy = legacy;
  expect(await synthesizer.voices()).toContainEqual({
    id: "em_alex",
    name: "Alex (Spanish, male)",
    language: "es",
  });
});

test("another language gets a voice of the same gender, warmed once", async () => {
  await settings.update({ kokoro_voice: "am_adam" });
  expect([await synthesizer.prepare("es"), await synthesizer.prepare("es")]).toEqual([true, true]);
  expect(await synthesizer.prepare("de")).toBe(false);
  await vi.waitFor(() => expect(server.requests).toHaveLength(1), PATIENTLY);
  await synthesizer.synthesize("Hola.", { speed: 1, language: "es" });
  expect(server.requests.map(({ voice }) => voice)).toEqual(["em_alex", "em_alex"]);
});

test.for([
  ["empty", "sent no sound"],
  ["break", "broke off its reply"],
  ["error", "answered 500 (out of memory)"],
  ["page", "sent text and not sound"],
])("a faulty reply (%s) names its cause and the next one works", async ([fault, cause]) => {
  server.fault = fault;
  await expect(synthesizer.synthesize("Hello.", ENGLISH)).rejects.toThrow(cause);
  server.fault = undefined;
  expect((await synthesizer.check()).ok).toBe(true);
});

test("an unknown voice and a dead server fail the check with a remedy", async () => {
  await settings.update({ kokoro_voice: "af_nobody" });
  expect(await synthesizer.check()).toMatchObject({
    ok: false,
    detail: expect.stringMatching(/af_nobody.*KOKORO_VOICE/),
  });
  await server.close();
  expect((await synthesizer.check()).detail).toMatch(/cannot be reached.*Start it/);
});

test("a stalled server is given up on", async () => {
  server.fault = "stall";
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const outcome = synthesizer.synthesize("Hello.", ENGLISH).catch((fault) => fault.code);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(await outcome).toBe("kokoro_stalled");
});

test("an abort closes the connection, which is what stops the server", async () => {
  server.fault = "stall";
  const controller = new AbortController();
  const speaking = synthesizer.synthesize("Hello.", ENGLISH, controller.signal);
  await vi.waitFor(() => expect(server.requests).toHaveLength(1), PATIENTLY);
  controller.abort(new Error("stopped"));
  await expect(speaking).rejects.toThrow("stopped");
  await vi.waitFor(() => expect(server.hangUps).toBe(1), PATIENTLY);
});

test("switching speech off takes effect at the next use", async () => {
  expect(synthesizer.voiceSetting()).toBe("kokoro_voice");
  await settings.update({ tts_provider: "off" });
  await expect(synthesizer.synthesize("Hello.", ENGLISH)).rejects.toMatchObject({ code: "speech_off" });
  expect(server.requests).toEqual([]);
});
