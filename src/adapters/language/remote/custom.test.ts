import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startOpenAiServer } from "../../../../test/fakes/openai-server.ts";
import { fakeSettings } from "../../../../test/fakes/settings.ts";
import { needData } from "../../../../test/support/needs.ts";
import { REFUSED_PICTURE, REFUSED_TOOLS } from "../../../core/chat-model.ts";
import { modelSettings } from "../../models/settings.ts";
import { createChatModel } from "../index.ts";
import { languageSettings } from "../settings.ts";
import { isOwnNetwork } from "./address.ts";

const HELLO = { system: "Be brief.", messages: [{ role: "user", content: "Hi" }], tools: [], maxTokens: 50 };
const toolNamed = (name) => ({
  name,
  description: "A tool.",
  parameters: { type: "object", properties: {} },
});
const WITH_TOOL = { ...HELLO, tools: [toolNamed("recall")] };
const picture = { bytes: Uint8Array.of(137, 80, 78, 71), mediaType: "image/png" };
const WITH_PICTURE = { ...HELLO, messages: [{ role: "user", content: "Look", picture }] };
const textOf = (events, type = "text") =>
  events.map((event) => (event.type === type ? event.text : "")).join("");
const callsOf = (events) => events.flatMap((event) => event.call ?? []);
const stream = (body) => ({ body, contentType: "text/event-stream" });

async function connect(values = {}, serverOptions = {}) {
  const server = await startOpenAiServer(serverOptions);
  const settings = fakeSettings(
    { ...modelSettings, ...languageSettings },
    { llm_provider: "custom", custom_openai_base_url: server.url, ...values },
  );
  const model = createChatModel({ settings, outbound: () => fetch });
  onTestFinished(async () => {
    model.close();
    await server.close();
  });
  const ask = (request = HELLO) => Array.fromAsync(model.stream(request, new AbortController().signal));
  return { server, settings, model, ask };
}

test("reasoning, text and tool calls arrive in order, from the first model that can chat", async () => {
  const { server, ask } = await connect({}, { models: [{ id: "nomic-embed" }, { id: "chat" }] });
  const calls = [
    { name: "recall", args: { query: "dog" } },
    { name: "recall", args: "{broken" },
    { name: "invented" },
  ];
  server.reply({ reasoning: "Hmm.", text: "One moment.", calls });
  const events = await ask(WITH_TOOL);
  expect([textOf(events, "reasoning"), textOf(events)]).toEqual(["Hmm.", "One moment."]);
  expect(callsOf(events)).toMatchObject(calls);
  expect(server.requests[0].body).toMatchObject({
    model: "chat",
    max_tokens: 50,
    tools: [{ function: { name: "recall" } }],
  });
});

test("history, pictures and a reply schema go out in OpenAI's shapes", async () => {
  const { server, ask } = await connect({ llm_model: "named" });
  const messages = [
    ...WITH_PICTURE.messages,
    { role: "assistant", content: "", calls: [{ id: "c1", name: "recall", args: { query: "dog" } }] },
    { role: "tool", callId: "c1", name: "recall", content: "Biscuit" },
  ];
  server.think = '{"title": "A dog"}';
  expect(textOf(await ask({ ...HELLO, messages, replySchema: { type: "object" } }))).toBe(
    '{"title": "A dog"}',
  );
  const { body } = server.thoughts[0];
  expect(body).not.toHaveProperty("tools");
  expect(body).toMatchObject({
    model: "named",
    response_format: { type: "json_schema", json_schema: { schema: { type: "object" } } },
    messages: [
      { role: "system", content: "Be brief." },
      { role: "user", content: [{ text: "Look" }, { image_url: { url: "data:image/png;base64,iVBORw==" } }] },
      {
        role: "assistant",
        tool_calls: [{ id: "c1", function: { name: "recall", arguments: '{"query":"dog"}' } }],
      },
      { role: "tool", tool_call_id: "c1", content: "Biscuit" },
    ],
  });
});

test.for([
  ["/v1", ""],
  ["/v1", "/v1/chat/completions"],
  ["/api/v1", "/api"],
  ["", ""],
  ["", "/v1"],
])("an API at '%s' is found when '%s' was typed", async ([basePath, typed]) => {
  const { server, settings, ask } = await connect({}, { basePath });
  await settings.update({ custom_openai_base_url: server.origin + typed, llm_model: "named" });
  expect(textOf(await ask())).toBe("Okay.");
});

test.for([
  ["model_failed", /HTTP 500: out of memory/, { status: 500, error: "out of memory" }],
  ["model_failed", /HTTP 502\)/, { status: 502, body: "<html>Bad gateway</html>", contentType: "text/html" }],
  ["model_failed", /the runner died/, { text: "Half a", error: "the runner died" }],
  ["model_failed", /plain words/, stream('data: {"error":"plain words"}\n\n')],
  ["model_failed", /does not stream/, { body: { choices: [] } }],
  ["model_broke_off", /broke off/, { text: "Half a", cut: true }],
  ["model_broke_off", /broke off/, { text: "Half a", cut: "quietly" }],
  ["model_limit", /credit/, { status: 429, error: "slow down" }],
  ["model_bad_key", /API key/, { status: 400, body: [{ error: { message: "API key not valid." } }] }],
  [
    "model_unknown",
    /no model "fake-model"\. It has fake-model/,
    { status: 404, error: "model 'x' not found" },
  ],
  ["context_overflow", /new chat/, { status: 400, error: "the request exceeds the available context size" }],
  ["model_server_wrong_address", /web page/, { body: "<!doctype html><p>Welcome", contentType: "text/html" }],
])("%s is said as %s, with no retry, and the next turn works", async ([code, words, reply]) => {
  const { server, ask } = await connect();
  server.reply(reply);
  await expect(ask()).rejects.toMatchObject({ name: "Fault", code, message: expect.stringMatching(words) });
  expect(server.requests).toHaveLength(1);
  expect(textOf(await ask())).toBe("Okay.");
});

test.for([{ stall: "before" }, { text: "Half a", stall: true }])(
  "a stall ends the turn: %j",
  async (reply) => {
    const { server, ask } = await connect({ llm_stall_seconds: 0.3 });
    server.reply(reply);
    await expect(ask()).rejects.toMatchObject({ code: "model_stalled" });
  },
);

test.for(["", "named"])("a dead server is named, with model '%s'", async (llm_model) => {
  const { server, ask, model } = await connect({ llm_model });
  await server.close();
  await expect(ask()).rejects.toThrow(/127\.0\.0\.1:\d+ could not be reached \(ECONNREFUSED\)\. Start it/);
  expect((await model.check()).ok).toBe(false);
});

test("a key is sent to the server, and never comes back in a message", async () => {
  const { server, settings, ask, model } = await connect(
    { custom_openai_api_key: "sk-wrong" },
    { key: "sk-right" },
  );
  expect((await model.check()).detail).toMatch(/^[^-]*refused the API key[^-]*$/);
  await settings.update({ custom_openai_api_key: "sk-right" });
  expect(await model.check()).toMatchObject({ ok: true, detail: expect.stringContaining("fake-model") });
  server.reply({ status: 500, error: "no quota for sk-right" });
  await expect(ask()).rejects.toThrow("no quota for [key]");
});

test("an abort throws its own reason and hangs up", async () => {
  const { server, model } = await connect();
  server.reply({ text: "Half a", stall: true });
  const stop = new AbortController();
  const reason = new Error("the player spoke");
  const reading = async () => {
    for await (const _ of model.stream(HELLO, stop.signal)) stop.abort(reason);
  };
  await expect(reading()).rejects.toBe(reason);
  await server.requests[0].closed;
});

test.for([
  [
    REFUSED_PICTURE,
    WITH_PICTURE,
    500,
    "image input is not supported - hint: provide the mmproj",
    { vision: "no" },
  ],
  [REFUSED_PICTURE, WITH_PICTURE, 404, "No endpoints found that support image input", { vision: "no" }],
  [REFUSED_TOOLS, WITH_TOOL, 400, "library/gemma:2b does not support tools", { tools: false }],
])("%s is remembered for that model only", async ([code, request, status, error, lack]) => {
  const { server, settings, model, ask } = await connect();
  server.reply({ status, error });
  await expect(ask(request)).rejects.toMatchObject({ code });
  expect(await model.abilities()).toMatchObject(lack);
  await settings.update({ llm_model: "another" });
  expect(await model.abilities()).toMatchObject({ vision: "unknown", tools: true });
});

test("abilities come from the listing, and the settings outrank it", async () => {
  const models = [{ id: "eyes", architecture: { input_modalities: ["text", "image"] }, max_model_len: 4096 }];
  const { model, settings } = await connect({}, { models });
  await model.check();
  expect(await model.abilities()).toEqual({ vision: "yes", tools: true, paid: false, contextTokens: 4096 });
  await settings.update({ llm_vision: "off", llm_paid: "yes", llm_context_tokens: 2048 });
  expect(await model.abilities()).toEqual({ vision: "no", tools: true, paid: true, contextTokens: 2048 });
});

test.for([null, "stall"])("a listing that is %s does not stop a turn", async (models) => {
  const { model, ask } = await connect({ llm_model: "named" }, { models });
  expect((await model.abilities()).vision).toBe("unknown");
  expect(textOf(await ask())).toBe("Okay.");
});

test("only the player's own network is taken to be free", () => {
  const own = [
    "localhost:1",
    "127.0.0.1",
    "[::1]",
    "192.168.1.9",
    "172.20.0.1",
    "10.1.1.1",
    "tower",
    "tower.local",
  ];
  const others = ["api.example.com", "172.32.0.1", "10.example.com", "[2001:db8::1]"];
  expect([...own, ...others].filter((host) => isOwnNetwork(`http://${host}`))).toEqual(own);
});

test("keep-alive comments, CRLF and a closing usage chunk are read past", async () => {
  const { server, ask } = await connect();
  const lines = [
    ": ping",
    'data: {"choices":[{"delta":{"content":"Živjo 测试"}}]}',
    'data: {"choices":[{"delta":{},"finish_reason":"stop"}]}',
    'data: {"choices":[],"usage":{"total_tokens":3}}',
    "data: [DONE]",
  ];
  server.reply(stream(lines.map((line) => `${line}\r\n\r\n`).join("")));
  expect(textOf(await ask())).toBe("Živjo 测试");
});

test("[DONE] alone ends a reply, and a finish for the reason of an error is a failure", async () => {
  const { server, ask } = await connect();
  const ending = (reason) =>
    stream(`data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":${reason}}]}\n\ndata: [DONE]\n\n`);
  server.reply(ending("null"), ending('"error"'));
  expect(textOf(await ask())).toBe("Hi");
  await expect(ask()).rejects.toThrow("broke off");
});

test("recorded streams of real services give what they hold", async (context) => {
  const folder = needData(context, "llm-streams");
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const recordings = JSON.parse(read("expected.json")).filter(({ file }) => !/^gemini|ndjson$/.test(file));
  expect(recordings.length).toBeGreaterThan(0);
  const { server, ask } = await connect();
  for (const { file, text, reasoning, toolCalls, error } of recordings) {
    const framed = `${read(file).replace(/^(.+)$/gm, "data: $1\n")}\ndata: [DONE]\n\n`;
    server.reply(stream(file.endsWith(".jsonl") ? framed : read(file)));
    const reply = ask({ ...HELLO, tools: toolCalls.map(({ name }) => toolNamed(name)) });
    if (error) {
      await expect(reply, file).rejects.toThrow(error.message);
      continue;
    }
    const events = await reply;
    expect([textOf(events), textOf(events, "reasoning")], file).toEqual([text, reasoning]);
    expect(callsOf(events), file).toMatchObject(
      toolCalls.map((call) => ({ name: call.name, args: JSON.parse(call.arguments) })),
    );
  }
});

const WITH_SCHEMA = { ...HELLO, replySchema: { type: "object" } };

test.for([
  { status: 400, error: "This response_format type is unavailable now" },
  { status: 500, error: "Failed to convert the JSON schema" },
  { status: 422, error: "Extra inputs are not permitted" },
])("a server that refuses a schema is asked without one from then on: $error", async (think) => {
  const { server, ask } = await connect({}, { think, fallback: '{"ok": true}' });
  for (const _ of [1, 2]) expect(textOf(await ask(WITH_SCHEMA))).toBe('{"ok": true}');
  expect([server.thoughts.length, server.requests.length]).toEqual([1, 2]);
});

test("a request that fails without its schema too does not cost later ones theirs", async () => {
  const refusal = { status: 400, error: "Flagged by moderation" };
  const { server, ask } = await connect({}, { think: refusal, fallback: refusal });
  await expect(ask(WITH_SCHEMA)).rejects.toThrow("Flagged by moderation");
  server.think = "{}";
  expect(textOf(await ask(WITH_SCHEMA))).toBe("{}");
});
