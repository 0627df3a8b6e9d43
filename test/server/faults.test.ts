import { execFileSync } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { startOpenAiServer } from "../fakes/openai-server.ts";
import {
  fixtureFile,
  fixturePath,
  formOf,
  PATIENCE,
  scratchEnv,
  scriptedModel,
  spawnServer,
  startApp,
} from "../support/app.ts";

const asking = (text, more) => ["POST", "/api/ask", formOf({ text, ...more })];
const saved = async (app) =>
  (await app.api("GET", "/api/chats")).chats.flatMap(({ messages }) =>
    messages.map(({ content }) => content),
  );

async function expectNextTurn(app) {
  expect(await app.ask("Still there?")).toMatchObject({ reply: "Okay.", problems: [] });
  expect(await saved(app)).toContain("Still there?");
}

test("a dead model server is named, and the question is kept", async () => {
  const dead = await startOpenAiServer();
  await dead.close();
  const app = await startApp({ settings: { custom_openai_base_url: dead.url } });
  expect(await app.refusal(...asking("Where to?"))).toMatchObject({
    status: 502,
    detail: expect.stringMatching(`${new URL(dead.url).host} could not be reached.*Start it`),
  });
  expect(await saved(app)).toEqual(["Where to?"]);
  await app.api("PUT", "/api/config", app.llm.env);
  await expectNextTurn(app);
});

test("a stalling model server is given up on", async () => {
  const app = await startApp({ settings: { llm_stall_seconds: 0.1 } });
  app.llm.fallback = { stall: "before" };
  expect(await app.refusal(...asking("Where to?"))).toMatchObject({ status: 502, code: "model_stalled" });
  app.llm.fallback = "Okay.";
  await app.api("PUT", "/api/config", { llm_stall_seconds: 60 });
  await expectNextTurn(app);
});

test.for([
  [{ error: "out of memory" }, "model_failed"],
  [{ cut: "quietly" }, "model_broke_off"],
])("a failure in mid-stream keeps what was said: %j", async ([failure, code]) => {
  const app = await startApp();
  app.llm.reply({ text: "Go north. Then take the ferry. ", ...failure });
  const { reply, problems, chat_id } = await app.ask("Where to?");
  expect(reply).toContain("Go north.");
  expect(problems).toMatchObject([{ code, severity: "error" }]);
  const { messages } = await app.api("GET", `/api/chats/${chat_id}`);
  expect(messages).toMatchObject([{ content: "Where to?" }, { content: reply, interrupted: true }]);
  await expectNextTurn(app);
});

test.for(["/api/chat", "/api/chat/stream", "/api/ask"])("hanging up on %s stops the model", async (path) => {
  const app = await startApp();
  app.llm.reply({ text: "Once upon a time. ", stall: true });
  const caller = new AbortController();
  const body = path === "/api/ask" ? formOf({ text: "Hi" }) : { messages: [{ role: "user", content: "Hi" }] };
  const reading = app.send("POST", path, body, caller).then((response) => response.text());
  await expect.poll(() => app.llm.requests, PATIENCE).toHaveLength(1);
  caller.abort();
  await expect(reading).rejects.toThrow();
  await app.llm.requests[0].closed;
  await expectNextTurn(app);
  expect(app.logs).toEqual([]);
});

test("with no model at all the app runs, and says how to get one", async () => {
  const app = await startApp({ settings: { llm_provider: "embedded" } });
  expect(await app.refusal(...asking("Hello"))).toMatchObject({
    status: 503,
    detail: expect.stringMatching(/models download.*choose a server/),
  });
  expect(await saved(app)).toEqual([]);
});

test("an empty or corrupt file is named, and nothing is stored", async () => {
  const app = await startApp();
  const cut = (name) => new File([readFileSync(fixturePath(name)).subarray(0, 5_000)], "Željko 测试.bin");
  for (const [cause, files] of [
    ["none.wav is empty", { audio: new File([], "none.wav") }],
    ["Željko 测试.bin is damaged", { audio: cut("speech/question.wav") }],
    ["quest.png is not a WAV", { audio: fixtureFile("pictures/quest.png") }],
    ["Željko 测试.bin", { image: cut("pictures/quest.png") }],
  ]) {
    expect(await app.refusal(...asking("Hi", files))).toMatchObject({
      status: 400,
      detail: expect.stringContaining(cause),
    });
  }
  expect(await saved(app)).toEqual([]);
  await expectNextTurn(app);
});

test("a killed worker fails its turn by name, and is back for the next", async () => {
  const app = await startApp({ settings: { llm_vision: "off" } });
  const kill = ({ process: child }) => child.once("spawn", () => child.kill("SIGKILL"));
  const stopKilling = () => void unsubscribe("child_process", kill);
  subscribe("child_process", kill);
  onTestFinished(stopKilling);
  const image = fixtureFile("pictures/quest.png");
  expect(await app.refusal(...asking("What is my quest?", { image }))).toMatchObject({
    status: 503,
    detail: expect.stringMatching(/text reading process stopped.*try again/),
  });
  expect(await saved(app)).toEqual(["What is my quest?"]);
  stopKilling();
  await app.ask("What is my quest?", { image });
  expect(app.llm.prompt()).toContain("Find the lost lantern");
});

test("on a full disk the player is still answered and told, and no fact is said to be saved", async () => {
  const app = await startApp();
  await app.ask("Remember that I fear spiders");
  const { database } = app.companion.store;
  await database.get("PRAGMA max_page_count = 1");
  const long = "and the road goes on ".repeat(90);
  expect(await app.ask(long.repeat(9))).toMatchObject({
    reply: "Okay.",
    problems: [{ code: "disk_full", detail: expect.stringContaining("Free some space") }],
  });
  expect(await app.refusal(...asking(`Remember that I walk ${long}`))).toMatchObject({ status: 507 });
  await database.get("PRAGMA max_page_count = 99999");
  await expectNextTurn(app);
  expect(await app.facts()).toEqual(["I fear spiders"]);
});

test("when the system refuses to write, nothing is damaged and the next turn is stored", async (context) => {
  if (process.platform !== "linux") context.skip("limiting a running process's files needs Linux's prlimit");
  const server = await spawnServer({ ...scratchEnv(), ...(await scriptedModel()).env });
  const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", `${server.pid}`, `--fsize=${bytes}:`]);
  await server.ask("Before");
  limitFiles(1_000);
  expect((await server.ask("During")).problems).toMatchObject([
    { detail: expect.stringContaining("disk is not full") },
  ]);
  limitFiles("unlimited");
  await expectNextTurn(server);
  expect(await saved(server)).toContain("Before");
});

test("chats, facts, recordings and a question in progress survive kill -9", async () => {
  const llm = await scriptedModel();
  const env = { ...scratchEnv(), ...llm.env };
  const first = await spawnServer(env);
  const audio = fixtureFile("speech/stop.wav");
  await first.ask("Remember that I fear spiders");
  await first.api("POST", "/api/voice/clip", audio);
  llm.reply({ text: "Once upon a time there was a fox. It lived in a ", stall: true });
  const { send, until } = await first.socket();
  send({ type: "say", text: "Tell a story" });
  await until("message", ({ message }) => message.content === "Tell a story");
  await first.stop("SIGKILL");

  const second = await spawnServer(env);
  expect(await second.facts()).toEqual(["I fear spiders"]);
  expect(await saved(second)).toEqual(
    expect.arrayContaining(["Remember that I fear spiders", "Tell a story"]),
  );
  expect(await (await second.send("GET", "/api/voice/clip")).bytes()).toEqual(await audio.bytes());
});
