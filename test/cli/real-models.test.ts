import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { decodeRecording } from "../../src/adapters/audio/index.ts";
import { CATALOGUE } from "../../src/adapters/models/catalogue.ts";
import { ListenResult } from "../../src/protocol/speech.ts";
import { startHub } from "../fakes/hub.ts";
import { fixturePath, runCli, scratchEnv, scriptedModel, startApp } from "../support/app.ts";
import { needModel, TEST_MODELS } from "../support/needs.ts";

const QUESTION = fixturePath("speech/question.wav");
const PINS = { LLM_MODEL: "smollm2-135m", STT_MODEL: "moonshine-base", TTS_MODEL: "piper-ljspeech" };

async function expectSpeech(path) {
  const samples = await decodeRecording(readFileSync(path), path);
  expect(samples.filter((sample) => Math.abs(sample) > 0.05).length).toBeGreaterThan(800);
}

test("ask hears a question, reads a picture and speaks its answer, with no key", async (context) => {
  for (const id of Object.values(PINS)) needModel(context, id);
  // Left to chance, a model this small now and then says nothing.
  const sampling = { LLM_TEMPERATURE: "0", MAX_REPLY_TOKENS: "32" };
  const env = { ...scratchEnv(), ...PINS, ...sampling, TAGALONG_MODELS: TEST_MODELS };
  const out = join(env.TAGALONG_DATA, "../reply.wav");
  const files = ["--audio", QUESTION, "--image", fixturePath("pictures/quest.png"), "--out", out];
  const { stdout, ...rest } = await runCli(["ask", ...files, "--json"], env);
  expect(rest).toEqual({ status: 0, stderr: "" });
  const { transcript, reply, spoken, timings } = JSON.parse(stdout);
  for (const text of [transcript, reply, spoken.join(" ")]) expect(text).toMatch(/\w/);
  expect(timings.stages.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["transcription", "picture", "first_token", "synthesis"]),
  );
  await expectSpeech(out);
});

test.for(["alone", "through the app"])("listen finds a recording's turn, %s", async (place, context) => {
  needModel(context, PINS.STT_MODEL);
  const env = { ...scratchEnv(), STT_MODEL: PINS.STT_MODEL, TAGALONG_MODELS: TEST_MODELS };
  if (place !== "alone") await startApp({ env });
  const { status, stdout, stderr } = await runCli(["listen", "--json", "package.json", QUESTION], env);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^package\.json is not a WAV.*\n$/)]);
  expect(JSON.parse(stdout)).toMatchObject({
    file: QUESTION,
    wake: false,
    turns: [{ text: expect.any(String) }],
  });
  const [{ start_ms, end_ms, committed_ms }] = ListenResult.parse(JSON.parse(stdout)).turns;
  expect([start_ms < end_ms, end_ms < committed_ms]).toEqual([true, true]);
});

test("ask downloads only what it needs and goes on; models lists, removes and fetches it again", async (context) => {
  const { id, repository, within, files } = CATALOGUE.find((entry) => entry.id === PINS.TTS_MODEL);
  const served = files.map(({ path }) => [
    `${repository}/${within}/${path}`,
    readFileSync(needModel(context, id, path)),
  ]);
  const hub = await startHub(Object.fromEntries(served));
  onTestFinished(hub.close);
  const llm = await scriptedModel();
  const env = { ...scratchEnv(), ...llm.env, TTS_MODEL: id, HF_ENDPOINT: hub.url };
  const out = join(env.TAGALONG_DATA, "../reply.wav");

  expect(await runCli(["ask", "Hello", "--out", out], env)).toEqual({
    ...{ status: 0, stdout: "Okay.\n" },
    stderr: expect.stringMatching(/Piper LJSpeech.* is installed\.\n$/),
  });
  await expectSpeech(out);
  expect([hub.downloads.length, llm.requests.length]).toEqual([files.length, 1]);
  expect((await runCli(["models"], env)).stdout).toMatch(/piper-ljspeech +in use +64 MB +MIT/);

  const app = await startApp({ env: { ...env, CUSTOM_OPENAI_BASE_URL: "" } });
  expect((await app.api("GET", "/api/chats")).chats).toHaveLength(1);
  expect((await runCli(["models", "remove", id, "kokoro"], env)).stdout).toBe(
    `Removed ${id}.\nkokoro was not installed.\n`,
  );
  expect(existsSync(join(env.TAGALONG_MODELS, id))).toBe(false);
  expect(await runCli(["models", "download", id, "moonshine-tiny"], env)).toEqual({
    ...{ status: 1, stdout: "" },
    stderr: expect.stringMatching(
      /is installed\.\n(.*\n)*Moonshine Tiny.* could not be downloaded.*HTTP 403.*\n$/,
    ),
  });
  expect(existsSync(join(env.TAGALONG_MODELS, id))).toBe(true);
});
