import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DECLARED } from "../../src/server/settings/declared.ts";
import { readOverrides } from "../../src/server/settings/overrides.ts";
import { scratchEnv, startApp } from "../support/app.ts";

const KEY = "sk-very-private";

function overridesOf(file, env = {}) {
  const folder = scratchEnv().TAGALONG_DATA;
  mkdirSync(folder);
  writeFileSync(join(folder, ".env"), file);
  return readOverrides(DECLARED, env, folder);
}
const valuesOf = ({ fixed }) => Object.fromEntries([...fixed].map(([key, { value }]) => [key, value]));

test("the environment wins over .env, which wins over what was stored and is not lost", async () => {
  const stored = { wake_word_phrase: "Stored phrase", narration_speed: 1.5, sfx_enabled: false };
  const app = await startApp({ settings: stored });
  writeFileSync(join(app.folder, ".env"), "WAKE_WORD_PHRASE=File phrase\nTTS_SPEED=0.8\nSFX_ENABLED=\n");
  await app.restart({ WAKE_WORD_PHRASE: "Shell phrase" });
  const { settings } = await app.api("GET", "/api/settings");
  const shown = Object.keys(stored).map((name) => settings.find(({ key }) => key === name));
  expect(shown).toMatchObject([
    { value: "Shell phrase", fixed_by: "environment" },
    { value: 0.8, fixed_by: ".env" },
    { value: false, fixed_by: null },
  ]);
  expect(await app.refusal("PUT", "/api/config", { narration_speed: 1 })).toMatchObject({
    status: 409,
    detail: expect.stringContaining("TTS_SPEED"),
  });
  const config = await app.api("GET", "/api/config");
  expect(await app.api("PUT", "/api/config", config)).toEqual(config);

  writeFileSync(join(app.folder, ".env"), "TAGALONG_TOKEN=from-the-file\nTAGALONG_MODELS=shelf");
  await app.restart({ TAGALONG_TOKEN: "", TAGALONG_MODELS: "" });
  expect(await app.api("GET", "/api/config")).toMatchObject(stored);
  expect(app.token).toBe("from-the-file");
  expect((await app.api("GET", "/api/models")).folder).toBe(join(app.folder, "shelf"));
});

test("a change keeps what it omits, and is stored whole or not at all", async () => {
  const { api, refusal } = await startApp({ settings: { user_display_name: "Ana" } });
  expect(await api("PUT", "/api/config", { openrouter_model: "big", vad_threshold: 9 })).toMatchObject({
    ...{ user_display_name: "Ana", llm_model: "big", openrouter_model: "big" },
    ignored_keys: "vad_threshold",
  });
  expect(
    await refusal("PUT", "/api/config", { user_display_name: "Bo", narration_volume: 80 }),
  ).toMatchObject({
    status: 400,
    detail: expect.stringMatching(/narration_volume.*from 0 to 1/),
  });
  expect((await api("GET", "/api/config")).user_display_name).toBe("Ana");
});

test("a change that is taken back at once ends where it began", async () => {
  const { settings } = (await startApp()).companion;
  await Promise.all([settings.update({ narration_volume: 0.5 }), settings.update({ narration_volume: 1 })]);
  expect(settings.current.narration_volume).toBe(1);
});

test("a key goes to its server and never back to a client, and the privacy log shows each request", async () => {
  const app = await startApp({ model: { key: KEY }, settings: { custom_openai_api_key: KEY } });
  const config = await app.api("PUT", "/api/config", { custom_openai_api_key: null });
  expect(config).toMatchObject({ custom_openai_api_key: null, custom_openai_api_key_set: true });
  await app.ask("Where is the lantern?");
  const log = await app.api("GET", "/api/privacy/log");
  expect(log.entries[0]).toEqual({
    ...{
      at: expect.any(String),
      purpose: expect.any(String),
      contents: expect.stringContaining("Your words"),
    },
    host: new URL(app.llm.url).host,
    bytes: Number(app.llm.requests[0].headers["content-length"]),
  });
  const everything = [config, log, app.logs, await app.api("GET", "/api/settings")];
  expect(JSON.stringify(everything)).not.toMatch(/very-private|lantern/);

  expect((await app.refusal("DELETE", "/api/config/key/llm_model")).status).toBe(400);
  expect(await app.api("DELETE", "/api/config/key/custom_openai_api_key")).toMatchObject({
    ok: true,
    custom_openai_api_key_set: false,
  });
});

test("standing instructions are stored and reach the model", async () => {
  const app = await startApp();
  await app.api("PUT", "/api/instructions", { instructions: "Call me {{captain}}." });
  await app.restart();
  expect(await app.api("GET", "/api/instructions")).toMatchObject({ instructions: "Call me {{captain}}." });
  await app.ask("Hello");
  expect(app.llm.prompt()).toContain("Call me {{captain}}.");
  expect((await app.refusal("PUT", "/api/instructions", {})).status).toBe(422);
});

test.for([
  "USER_DISPLAY_NAME=Željko M\nSFX_ENABLED=False\nLLM_PROVIDER=custom\n",
  "\ufeffUSER_DISPLAY_NAME=Željko M\r\nSFX_ENABLED=FALSE\r\nLLM_PROVIDER=Custom",
  "# Mine\r\ruser_display_name = 'Željko M' \r  SFX_ENABLED=0 # quiet\rexport LLM_PROVIDER=\"custom\"\r",
])(".env gives the same values however it is saved: %j", async (file) => {
  const overrides = await overridesOf(file);
  expect(valuesOf(overrides)).toEqual({
    user_display_name: "Željko M",
    sfx_enabled: false,
    llm_provider: "custom",
  });
  expect(overrides.notices).toEqual([]);
});

test("a # inside a value is part of it, and after a space starts a comment", async () => {
  const file =
    "USER_DISPLAY_NAME=Red Fox#1234 # my tag\nLLM_MODEL=a#b#c\nWAKE_WORD_PHRASE=Hey Fox # or Pip#2";
  expect(valuesOf(await overridesOf(file))).toEqual({
    user_display_name: "Red Fox#1234",
    llm_model: "a#b#c",
    wake_word_phrase: "Hey Fox",
  });
});

test("whatever has no effect is named, and the rest still counts", async () => {
  const file = [
    'CUSTOM_INSTRUCTIONS="Be blunt.\nNo spoilers."',
    "VAD_THRESHOLD=8",
    "TTS_SPEDE=2",
    "set LLM_MODEL=big",
    "TTS_VOLUME: 0.5",
    "PATIENCE=2",
  ].join("\n");
  const overrides = await overridesOf(file, { PRE_ROLL_MS: "300" });
  expect(valuesOf(overrides)).toEqual({ custom_instructions: "Be blunt.\nNo spoilers.", patience: 2 });
  expect(overrides.notices).toEqual([
    expect.stringMatching(/^PRE_ROLL_MS, VAD_THRESHOLD: ignored/),
    expect.stringMatching(/^TTS_SPEDE: ignored/),
    expect.stringMatching(/^Line 5, 6 of /),
  ]);
});

test.for([
  ["TTS_SPEED=1,5", /TTS_SPEED="1,5" in .*\.env is not valid: expected a number from 0.5 to 2/],
  ["LLM_PROVIDER=gpt", /LLM_PROVIDER="gpt".*expected one of embedded/],
  ["KOKORO_BASE_URL=localhost:8880", /starts with http/],
  ["CUSTOM_OPENAI_API_KEY=“sk-1”", /^CUSTOM_OPENAI_API_KEY in /],
  [Buffer.from("\ufeffTTS_SPEED=1", "utf16le"), /is not UTF-8/],
])("a bad .env is refused by name: %s", async ([file, message]) => {
  await expect(overridesOf(file)).rejects.toThrow(message);
});

test("every default is valid, and no two settings share a name", () => {
  const declared = Object.entries(DECLARED);
  for (const [, setting] of declared) expect(setting.schema.parse(setting.default)).toBe(setting.default);
  const names = declared.flatMap(([key, { env = [key.toUpperCase()] }]) => env);
  expect(new Set(names).size).toBe(names.length);
});
