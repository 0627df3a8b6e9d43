import { expect, onTestFinished, test } from "vitest";
import { decodeRecording, encodeWav } from "../../src/adapters/audio/index.ts";
import { startKokoroServer } from "../fakes/kokoro-server.ts";
import { fixtureFile, formOf, startApp } from "../support/app.ts";
import { needModel, TEST_MODELS } from "../support/needs.ts";

test("a recording is transcribed and answered, whole, streamed or stored", async (context) => {
  needModel(context, "moonshine-base");
  const app = await startApp({ env: { TAGALONG_MODELS: TEST_MODELS, STT_MODEL: "moonshine-base" } });
  const audio = fixtureFile("speech/question.wav");
  const form = formOf({ audio, history: JSON.stringify([{ role: "user", content: "I am in the swamp" }]) });

  const { reply, transcript } = await app.api("POST", "/api/chat/voice", form);
  expect([reply, transcript]).toEqual(["Okay.", expect.stringMatching(/\w+ \w+/)]);
  for (const text of [transcript, "I am in the swamp"]) expect(app.llm.prompt()).toContain(text);

  const stream = await (await app.send("POST", "/api/chat/voice/stream", form)).text();
  const last = JSON.parse(stream.trim().split("data: ").at(-1));
  expect(last).toEqual({ done: true, narration_volume: 1, stop_listening: false, transcript });

  const silence = new File(
    [encodeWav({ samples: new Float32Array(16_000), sampleRate: 16_000 })],
    "hush.wav",
  );
  expect((await app.refusal("POST", "/api/chat/voice", formOf({ audio: silence }))).code).toBe("no_speech");
  expect((await app.refusal("POST", "/api/chat/voice", formOf({ audio, history: "[oops" }))).status).toBe(
    422,
  );

  const { chat_id } = await app.ask("", { audio });
  await app.restart();
  const [spoken] = (await app.api("GET", `/api/chats/${chat_id}`)).messages;
  const stored = await (await app.send("GET", `/api/voice/${spoken.audioId}`)).bytes();
  expect(await decodeRecording(stored, "stored")).toHaveLength((audio.size - 44) / 2);
});

test("/api/tts speaks with the given voice and speed, and names what stops it", async () => {
  const kokoro = await startKokoroServer();
  onTestFinished(kokoro.close);
  const app = await startApp({ settings: { tts_provider: "kokoro", kokoro_base_url: kokoro.url } });
  const response = await app.send("POST", "/api/tts", { text: "Go north.", voice: "am_adam", speed: 1.5 });
  expect(response.headers.get("content-type")).toBe("audio/wav");
  expect((await decodeRecording(await response.bytes(), "speech")).some((sample) => sample > 0.1)).toBe(true);
  // The voice's warm-up may arrive before or after.
  expect(kokoro.requests).toContainEqual(
    expect.objectContaining({ input: "Go north.", voice: "am_adam", speed: 1.5 }),
  );
  expect(await app.api("GET", "/api/voices")).toMatchObject({
    setting: "kokoro_voice",
    voices: expect.arrayContaining([expect.objectContaining({ id: "am_adam" })]),
  });
  expect((await app.refusal("POST", "/api/tts", { text: " " })).code).toBe("nothing_to_say");
  expect((await app.refusal("POST", "/api/say", { text: "Hello" })).code).toBe("no_speaker");

  kokoro.fault = "error";
  expect(await app.ask("Hello", { speak: "true" })).toMatchObject({
    ...{ reply: "Okay.", audio: null },
    problems: [{ detail: expect.stringContaining("out of memory") }],
  });
  await app.api("PUT", "/api/config", { tts_provider: "off" });
  expect((await app.refusal("POST", "/api/tts", { text: "Go north." })).code).toBe("speech_off");
});
