import { readFile } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { openLibrary, putFiles } from "../../../../test/fakes/model-library.ts";
import { startOpenAiServer } from "../../../../test/fakes/openai-server.ts";
import { needModel } from "../../../../test/support/needs.ts";
import { REFUSED_PICTURE } from "../../../core/chat-model.ts";
import { createChatModel } from "../index.ts";
import { languageSettings } from "../settings.ts";

const HELLO = {
  system: "Be brief.",
  messages: [{ role: "user", content: "Tell me a story." }],
  tools: [],
  maxTokens: 6,
};
const never = new AbortController().signal;

async function embedded(values = {}) {
  const defaults = Object.fromEntries(
    Object.entries(languageSettings).map(([key, setting]) => [key, setting.default]),
  );
  const { library, settings, folder } = await openLibrary({ values: { ...defaults, ...values } });
  const model = createChatModel({ settings, models: library, outbound: () => fetch });
  onTestFinished(model.close);
  const ask = async (request = HELLO) =>
    (await Array.fromAsync(model.stream(request, never))).map(({ text }) => text).join("");
  return { model, settings, folder, ask };
}

test("a real model answers from its worker, stops when told, and gives way to a server", async (context) => {
  const { model, settings, ask } = await embedded({
    llm_model: needModel(context, "smollm2-135m", "model.gguf"),
  });
  await model.warm({ ...HELLO, messages: [] }, never);
  expect(await model.abilities()).toEqual({ vision: "no", tools: false, paid: false, contextTokens: 4096 });

  const stop = new AbortController();
  const reason = new Error("the player spoke");
  const reading = async () => {
    for await (const _ of model.stream({ ...HELLO, maxTokens: 500 }, stop.signal)) stop.abort(reason);
  };
  await expect(reading()).rejects.toBe(reason);
  expect(await ask()).toMatch(/\w/);
  expect((await model.check()).ok).toBe(true);

  const server = await startOpenAiServer();
  onTestFinished(server.close);
  await settings.update({ llm_provider: "custom", custom_openai_base_url: server.url, llm_model: "" });
  expect(await ask()).toBe("Okay.");
}, 180_000);

test("with no model, warming does nothing and a turn says how to get one", async () => {
  const { model, ask } = await embedded();
  await model.warm(HELLO, never);
  expect((await model.abilities()).tools).toBe(false);
  await expect(ask()).rejects.toMatchObject({ code: "no_language_model" });
  expect(await model.check()).toMatchObject({
    ok: false,
    detail: expect.stringContaining("tagalong models"),
  });
});

test("a picture is refused", async () => {
  const { ask } = await embedded();
  const picture = { bytes: new Uint8Array(1), mediaType: "image/png" };
  await expect(ask({ ...HELLO, messages: [{ role: "user", content: "", picture }] })).rejects.toMatchObject({
    code: REFUSED_PICTURE,
  });
});

test.for(["a web page", "a file cut in its header", "a file cut in its weights"])(
  "%s is named as no model",
  async (kind, context) => {
    const whole = await readFile(needModel(context, "smollm2-135m", "model.gguf"));
    const { folder, ask } = await embedded();
    const cut = whole.subarray(0, kind.endsWith("header") ? 100_000 : 5_000_000);
    await putFiles(folder, { "broken.gguf": kind === "a web page" ? "<html>Not found</html>" : cut });
    await expect(ask()).rejects.toThrow(/broken\.gguf is not a whole GGUF/);
  },
);
