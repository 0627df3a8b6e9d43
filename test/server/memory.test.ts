import { availableParallelism } from "node:os";
import { describe, expect, test } from "vitest";
import { startApp } from "../support/app.ts";

const LONGBOW = "my favourite weapon is the longbow";
const calling = (name, args) => ({ calls: [{ name, args }] });

async function appWith(...facts) {
  const app = await startApp();
  for (const content of facts) await app.api("POST", "/api/memory", { content });
  return app;
}

describe("with no model", () => {
  test("a fact is remembered once, recalled and forgotten", async () => {
    const app = await startApp();
    const told = await app.ask(`Remember that ${LONGBOW}.`);
    expect(told.tools).toEqual([{ name: "remember", args: { fact: LONGBOW } }]);
    await app.ask("remember that MY favourite weapon is the longbow!");
    expect(await app.facts()).toEqual([LONGBOW]);
    expect((await app.ask("What do you remember about weapons?")).reply).toContain("longbow");
    await app.ask("Forget my favorite weapon.");
    expect(await app.facts()).toEqual([]);
    expect((await app.ask("What do you remember about weapons?")).reply).not.toContain("longbow");
    expect(app.llm.requests).toEqual([]);

    await app.ask("What is my favourite weapon?");
    expect(app.llm.prompt()).not.toContain("longbow");
  });

  test('"forget that" takes back the fact just told, and otherwise asks first', async () => {
    const app = await appWith("I fear spiders");
    const { chat_id } = await app.ask(`Remember that ${LONGBOW}.`);
    await app.ask("Forget that.", { chat_id });
    expect((await app.ask("Forget that.", { chat_id })).reply).toMatch(/spiders"\?$/);
    expect(await app.facts()).toEqual(["I fear spiders"]);
  });

  test("a vague or sweeping request deletes nothing", async () => {
    const facts = ["my sword is cursed", "my sword is called Dawn", "everything in the shop is dear"];
    const app = await appWith(...facts);
    expect((await app.ask("Forget my sword")).reply).toMatch(/^Which one/);
    expect((await app.ask("Forget everything")).reply).toContain("Memory");
    expect(await app.facts()).toEqual(facts);
  });

  test("the system is described", async () => {
    const { reply, tools } = await (await startApp()).ask("What are my PC specs?");
    expect(tools).toEqual([{ name: "system_info", args: {} }]);
    expect(reply).toContain(`${availableParallelism()} logical cores`);
  });
});

describe("with a model", () => {
  test("its calls remember and recall", async () => {
    const app = await startApp();
    app.llm.reply(calling("remember", { fact: "The player mains Lae'zel" }), "Noted.");
    await app.ask("Lae'zel is my main");
    expect(await app.facts()).toEqual(["The player mains Lae'zel"]);
    app.llm.reply(calling("recall", { query: "Lae’zel" }), "Her.");
    await app.ask("Who do I play?");
    expect(app.llm.requests.at(-1).body.messages.at(-1)).toMatchObject({
      role: "tool",
      content: expect.stringContaining("The player mains Lae'zel"),
    });
  });

  test("its own wish to forget waits for a yes", async () => {
    const app = await appWith(LONGBOW, "I fear spiders");
    for (const words of [
      "Nice weather",
      "I always forget my favourite weapon",
      "You can erase the spiders",
      "Did you forget my favourite weapon is the longbow?",
      "Will you forget my favourite weapon?",
      "Why would you delete the fact about my favourite weapon?",
    ]) {
      app.llm.reply(calling("forget", { fact: LONGBOW }));
      expect((await app.ask(words)).tools).toEqual([]);
    }
    app.llm.reply(calling("forget", { fact: LONGBOW }));
    const { chat_id } = await app.ask("I sold it");
    expect(await app.facts()).toHaveLength(2);
    await app.ask("Yes.", { chat_id });
    expect(await app.facts()).toEqual(["I fear spiders"]);
  });

  test.for([
    "Can you forget my favourite weapon?",
    "Will you please forget my favourite weapon",
    "I sold it, so I want you to forget my favourite weapon.",
    "Delete the fact about my favourite weapon.",
  ])("%s needs no yes", async (words) => {
    const app = await appWith(LONGBOW);
    app.llm.reply(calling("forget", { fact: LONGBOW }), "Done.");
    await app.ask(words);
    expect(await app.facts()).toEqual([]);
  });

  test("something merely said comes back in another chat, until the player has it forgotten", async () => {
    const app = await startApp();
    await app.ask("My horse is called Pretzel.");
    app.llm.reply(calling("forget", { fact: "horse" }), "Hm.");
    await app.ask("Hello there");
    await app.ask("What is my horse called?");
    expect(app.llm.prompt()).toContain("Pretzel");
    await app.ask("Forget about my horse.");
    await app.ask("What is my horse called?");
    expect(app.llm.prompt()).not.toContain("Pretzel");
  });

  test("a new fact is in the prompt and leaves the prefix alone; an edited one leaves no trace", async () => {
    const app = await appWith("I fear spiders");
    await app.restart();
    await app.ask("Hello");
    await app.ask(`Remember that ${LONGBOW}`);
    await app.ask("Hello again");
    const [first, second] = app.llm.requests.map(({ body }) => [body.tools, body.messages[0]]);
    expect(second).toEqual(first);
    expect(app.llm.prompt()).toContain(LONGBOW);

    const [spiders] = await app.api("GET", "/api/memory");
    await app.api("PUT", `/api/memory/${spiders.id}`, { content: "I fear heights" });
    await app.ask("Hello once more");
    expect(app.llm.prompt()).toContain("heights");
    expect(app.llm.prompt()).not.toContain("spiders");
  });

  test("an old fact among many is found by its words, and another game's is left out", async () => {
    const app = await appWith(
      LONGBOW,
      ...Array.from({ length: 60 }, (_, index) => `Chest ${index} is empty`),
    );
    await app.api("POST", "/api/memory", { content: "my weapon is a crowbar", process: "hl2.exe" });
    await app.ask("Which weapons do I like?");
    expect(app.llm.prompt()).toContain(LONGBOW);
    expect(app.llm.prompt()).not.toContain("crowbar");
  });
});

test("the memory routes make, change and delete facts", async () => {
  const { api, refusal, facts } = await startApp();
  const fact = await api("POST", "/api/memory", { content: " Likes NG+ ", process: " " });
  expect(fact).toMatchObject({
    content: "Likes NG+",
    scope: "user",
    process: null,
    session_id: null,
    variant: null,
  });
  expect(new Date(fact.saved_at).toISOString()).toBe(fact.saved_at);
  const other = await api("POST", "/api/memory", { content: "Likes NG" });
  await api("POST", "/api/memory", { content: "Likes NG+", scope: "game", process: "Game.exe" });

  for (const [status, ...request] of [
    [400, "POST", "/api/memory", { content: "  " }],
    [409, "POST", "/api/memory", { content: "likes ng+.", process: "game.EXE" }],
    [409, "PUT", `/api/memory/${other.id}`, { content: "Likes NG+" }],
    [404, "PUT", "/api/memory/none", { content: "x" }],
    [404, "DELETE", "/api/memory/none"],
    [400, "DELETE", "/api/memory"],
    [422, "DELETE", "/api/memory?scope=all"],
    [422, "POST", "/api/memory", { content: "x".repeat(2_001) }],
  ]) {
    expect([request[1], (await refusal(...request)).status]).toEqual([request[1], status]);
  }

  const place = { process: "Game.exe", session_id: "default" };
  expect(await api("PUT", `/api/memory/${other.id}`, { content: "Level 9", ...place })).toMatchObject({
    ...place,
    id: other.id,
    scope: "session",
  });
  expect(await api("DELETE", "/api/memory?scope=game&scope=session")).toEqual({ ok: true, removed: 2 });
  expect(await api("DELETE", `/api/memory/${fact.id}`)).toEqual({ ok: true });
  expect(await facts()).toEqual([]);
});

test("a search finds facts and messages, and its text is never syntax", async () => {
  const app = await appWith("Željko guards the ferry");
  const messages = ["Hello", "The ferry's late"].map((content) => ({ role: "user", content }));
  await app.api("PUT", "/api/chats/c", { messages });
  const search = async (q) => (await app.api("GET", `/api/search?${new URLSearchParams({ q })}`)).results;
  expect(await search("zeljko ferries")).toEqual([
    { kind: "memory", id: expect.any(String), content: "Željko guards the ferry" },
    { kind: "message", chat_id: "c", index: 1, content: "The ferry's late" },
  ]);
  for (const q of ["", '"', "NEAR(", "* OR -", "'; DROP TABLE facts; --", "\0", "a\0b"]) {
    expect(await search(q)).toEqual([]);
    expect(await app.api("GET", `/api/chat-summaries?${new URLSearchParams({ q: `${q}zz` })}`)).toEqual({
      chats: [],
    });
  }
});
