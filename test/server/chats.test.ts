import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Timings } from "../../src/protocol/timings.ts";
import { fixtureFile, fixturePath, formOf, startApp } from "../support/app.ts";

const saying = (content) => ({ messages: [{ role: "user", content }] });
const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

async function framesOf(response) {
  expect(response.headers.get("content-type")).toBe("text/event-stream");
  const events = (await response.text()).split("\n\n").slice(0, -1);
  return events.map((event) => JSON.parse(/^data: (.*)$/.exec(event)[1]));
}

test("health needs no token", async () => {
  const { url } = await startApp();
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(await (await fetch(`${url}/api/health`)).json()).toEqual({ ok: true, version, indexing: 0 });
});

test("/api/chat answers with the client's own history, and saves no chat", async () => {
  const app = await startApp();
  app.llm.reply({ calls: [{ name: "set_volume", args: { percent: 40 } }] }, "Quieter now.");
  const messages = [
    { role: "user", content: "I am in the swamp" },
    { role: "assistant", content: "Mind the frogs" },
    { role: "user", content: "You are a bit much" },
  ];
  const { timings, ...reply } = await app.api("POST", "/api/chat", { messages, client_overlay_toasts: true });
  expect(reply).toEqual({
    ...{ reply: "Quieter now.", narration_volume: 0.4, stop_listening: false, transcript: null },
    ...{ youtube_play: null, youtube_control: null, youtube_playlist: null },
  });
  expect(Timings.parse(timings).stages.map(({ name }) => name)).toEqual(["prompt", "first_token", "tool"]);
  for (const { content } of messages) expect(app.llm.prompt()).toContain(content);
  expect(await app.api("GET", "/api/chats")).toEqual({ chats: [] });
  expect((await app.api("POST", "/api/chat", saying("Stop listening"))).stop_listening).toBe(true);
  expect((await app.refusal("POST", "/api/chat", { messages: messages.slice(0, 2) })).code).toBe(
    "no_question",
  );
});

test("/api/chat/stream sends text and side effects, and ends with done or an error", async () => {
  const app = await startApp();
  const calls = [{ name: "set_volume", args: { percent: 40 } }, { name: "stop_listening" }];
  app.llm.reply({ text: "Sure.", calls }, "Bye.", { text: "Go north. ", error: "out of memory" });
  const frames = await framesOf(await app.send("POST", "/api/chat/stream", saying("Hush, goodbye")));
  expect(frames.map(({ delta = "" }) => delta).join("")).toBe("Sure.\n\nBye.");
  expect(frames.filter(({ delta }) => !delta)).toEqual([
    ...[
      { tool_sfx: "set_volume" },
      { volume: 0.4 },
      { tool_sfx: "stop_listening" },
      { stop_listening: true },
    ],
    { done: true },
  ]);

  const broken = await framesOf(await app.send("POST", "/api/chat/stream", saying("Where to?")));
  expect(broken[0].delta).toContain("Go");
  expect(broken.filter(({ delta }) => !delta)).toEqual([{ error: expect.stringContaining("out of memory") }]);
});

test("a vision model gets a picture's pixels, as a data URL or as bare base64", async () => {
  const app = await startApp({ settings: { llm_vision: "on" } });
  const base64 = readFileSync(fixturePath("pictures/quest.png"), "base64");
  for (const image of [base64, `data:image/png;base64,${base64}`]) {
    await app.api("POST", "/api/chat", { ...saying("What is this?"), image });
    expect(app.llm.prompt()).toContain("data:image/jpeg;base64,");
  }
  expect((await app.refusal("POST", "/api/chat", { ...saying("And this?"), image: "AAAA" })).status).toBe(
    400,
  );
});

test("/api/chat/title gives the model's title or, failing that, the opening words", async () => {
  const app = await startApp();
  app.llm.reply('{"title": "Lantern hunt"}', "{}");
  const exchange = { user_message: "Where is the lantern?", assistant_message: "North." };
  expect(await app.api("POST", "/api/chat/title", exchange)).toEqual({ title: "Lantern hunt" });
  expect(await app.api("POST", "/api/chat/title", exchange)).toEqual({ title: "Where is the lantern?" });
});

test("a saved chat comes back as it was sent, newest first, after a restart", async () => {
  const app = await startApp();
  const chat = {
    ...{
      id: "a/b 测试",
      title: "<b>Željko</b>",
      createdAt: 1_700_000_000_123,
      titleGenerated: true,
      pinned: true,
    },
    messages: [
      {
        role: "user",
        content: "🎤 (voice message)",
        audioId: "clip",
        ts: "2025-01-02T03:04:05.678901+00:00",
      },
      { role: "assistant", content: "Line one\n'two' \0 three", mood: { happy: 1 } },
    ],
  };
  const path = `/api/chats/${encodeURIComponent(chat.id)}`;
  expect((await app.api("PUT", path, chat)).ok).toBe(true);
  await app.api("PUT", "/api/chats/empty", { createdAt: 1_800_000_000_000, messages: [] });
  await app.restart();
  expect((await app.api("GET", "/api/chats")).chats).toMatchObject([{ id: "empty", messages: [] }, chat]);

  await app.api("PATCH", path, { title: "Renamed" });
  await app.api("PUT", path, { pinned: false });
  expect(await app.api("GET", path)).toMatchObject({ ...chat, title: "Renamed", pinned: false });
  for (const _ of ["saved", "gone"]) expect(await app.api("DELETE", path)).toEqual({ ok: true });
  expect((await app.refusal("GET", path)).status).toBe(404);
});

test("chats are searched by title and by message, in any script", async () => {
  const app = await startApp();
  for (const [id, title, content] of [
    ["swamp", "Frog trouble", "Željko lost the lantern"],
    ["quest", "Day two", "我的任务是找到灯笼"],
  ]) {
    await app.api("PUT", `/api/chats/${id}`, { title, ...saying(content) });
  }
  for (const [q, id] of Object.entries({ "og trou": "swamp", "zeljko lant": "swamp", 灯笼: "quest" })) {
    const { chats } = await app.api("GET", `/api/chat-summaries?q=${encodeURIComponent(q)}`);
    expect(chats).toMatchObject([{ id }]);
  }
});

test("a recording is stored, can be sought in, and goes with the last chat that shows it", async () => {
  const app = await startApp();
  const audio = fixtureFile("speech/stop.wav");
  const whole = await bytesOf(audio);
  await app.api("POST", "/api/voice/clip", formOf({ audio }));
  await app.api("POST", "/api/voice/raw", audio);
  for (const id of ["one", "two"])
    await app.api("PUT", `/api/chats/${id}`, {
      messages: [{ role: "user", content: "Stop", audioId: "clip" }],
    });
  await app.api("DELETE", "/api/chats/one");

  const part = (range) => app.send("GET", "/api/voice/clip", undefined, { headers: { range } });
  expect((await bytesOf(await app.send("GET", "/api/voice/raw"))).equals(whole)).toBe(true);
  expect(await bytesOf(await part("bytes=8-11"))).toEqual(Buffer.from("WAVE"));
  expect(await bytesOf(await part("bytes=-3"))).toEqual(whole.subarray(-3));
  expect((await part("bytes=999999-")).status).toBe(416);

  await app.api("DELETE", "/api/chats/two");
  expect(await app.api("DELETE", "/api/voice/raw")).toEqual({ ok: true });
  for (const id of ["clip", "raw"]) expect((await app.refusal("GET", `/api/voice/${id}`)).status).toBe(404);
  expect((await app.refusal("POST", "/api/voice/none", "")).code).toBe("empty_audio");
});

test("a typed turn reaches every window, is stored, and later gets a title", async () => {
  const app = await startApp();
  const [typing, watching] = [await app.socket(), await app.socket()];
  app.llm.reply("Go north.", '{"title": "Lantern hunt"}');
  typing.send({ type: "say", text: "Where is the lantern?" });
  const { chat_id } = await watching.until("message", ({ message }) => message.content === "Go north.");
  await watching.until("changed", ({ topic }) => topic === "chats");
  expect(await app.api("GET", `/api/chats/${chat_id}`)).toMatchObject({
    ...{ title: "Lantern hunt", titleGenerated: true },
    messages: [{ content: "Where is the lantern?" }, { content: "Go north.", timings: expect.any(Object) }],
  });
});

test("a title that the player chose is not replaced by the model's", async () => {
  const app = await startApp();
  const { chat_id } = await app.ask("Hello");
  await app.api("PATCH", `/api/chats/${chat_id}`, { title: "Mine" });
  await app.companion.chats.suggestTitle(chat_id, "The model's");
  expect((await app.api("GET", `/api/chats/${chat_id}`)).title).toBe("Mine");
});

test("a chat deleted in the middle of a reply stays deleted", async () => {
  const app = await startApp();
  const { send, until } = await app.socket();
  app.llm.reply({ text: "Once upon a time. There was ", stall: true });
  send({ type: "say", text: "Tell a story" });
  const { chat_id } = await until("state", (state) => state.chat_id);
  await expect.poll(() => app.llm.requests, { timeout: 45_000 }).toHaveLength(1);
  await app.api("DELETE", `/api/chats/${chat_id}`);
  await app.llm.requests[0].closed;
  await app.restart();
  expect(await app.api("GET", "/api/chats")).toEqual({ chats: [] });
});
