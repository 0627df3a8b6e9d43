import { describe, expect, onTestFinished, test } from "vitest";
import { systemClock } from "../../src/core/clock.ts";
import { fromLife, keeping, retold } from "../support/upkeep.ts";

const SHORT = { settings: { context_window_messages: 4 } };
const contents = async (app) => (await app.journal()).map(({ content }) => content);

/** Moves the server's calendar to a local time, from which it runs on. */
function calendar(start) {
  const { date } = systemClock;
  onTestFinished(() => {
    systemClock.date = date;
  });
  function goTo(time) {
    const aheadMs = new Date(time).getTime() - Date.now();
    systemClock.date = () => new Date(Date.now() + aheadMs);
  }
  goTo(start);
  return goTo;
}

describe("the journal", () => {
  test("has one entry for each local day and playthrough, and none mixes them", async () => {
    const goTo = calendar("2031-03-14T23:30");
    const app = await keeping(null);
    await app.tell("I baked rye bread");
    await app.pick("Flare.exe");
    await app.tell("I beat the Ogre. My sister watched.", fromLife("My sister watched"));
    goTo("2031-03-15T00:10");
    await app.tell("I crossed the marsh");
    const { session_id } = await app.api("POST", app.runs("Flare.exe"), {});
    await app.note("I chose the mage");
    await app.tidy();
    expect(await app.journal()).toMatchObject([
      { period: "day", date: "2031-03-15", process: "Flare.exe", session_id, content: "I chose the mage." },
      { date: "2031-03-15", session_id: "default", content: "I crossed the marsh." },
      { date: "2031-03-14", session_id: "default", content: "I beat the Ogre. My sister watched." },
      { date: "2031-03-14", process: null, session_id: null, content: "I baked rye bread." },
    ]);
    await app.tidy();
    expect(app.shown("summary")).toHaveLength(4);
    await app.tell("I burnt the tower");
    await app.tidy();
    expect((await contents(app))[0]).toBe("I chose the mage. I burnt the tower.");
    expect(await app.journal()).toHaveLength(4);
  });

  test("old days become a month, which keeps nothing of a day that goes", async () => {
    const goTo = calendar("2031-03-14T12:00");
    const app = await keeping();
    const { chat_id } = await app.tell("I beat the Ogre");
    goTo("2031-03-20T12:00");
    await app.tell("I crossed the marsh");
    goTo("2031-04-20T12:00");
    await app.tell("I burnt the tower");
    await app.tidy();
    expect((await app.journal()).map(({ period }) => period)).toEqual(["day", "day", "day"]);
    goTo("2031-05-05T12:00");
    await app.tidy();
    expect(await app.journal()).toMatchObject([
      { period: "day", date: "2031-04-20" },
      { period: "month", date: "2031-03", content: "I beat the Ogre. I crossed the marsh." },
    ]);
    await app.api("DELETE", `/api/chats/${chat_id}`);
    expect((await contents(app)).join()).not.toContain("Ogre");
    await app.tidy();
    expect((await app.journal())[1]).toMatchObject({ period: "month", content: "I crossed the marsh." });
  });

  test("follows a rewind, even one made while it is being written, and its undoing", async () => {
    calendar("2031-03-14T12:00");
    const app = await keeping();
    await app.tell("I beat the Ogre");
    const { id } = await app.mark("marsh");
    await app.tell("I drowned the pony");
    const { begun, release } = app.hold("summary");
    const run = app.tidy();
    await begun;
    const { rewind_id } = await app.rewind(id);
    release();
    await run;
    expect(await contents(app)).toEqual([]);
    await app.tidy();
    expect(await contents(app)).toEqual(["I beat the Ogre."]);
    await app.api("DELETE", `/api/rewinds/${rewind_id}`);
    await app.tidy();
    expect(await contents(app)).toEqual(["I beat the Ogre. I drowned the pony."]);
    await app.rewind(id);
    expect(await contents(app)).toEqual([]);
  });

  test("takes no malformed, empty or invented text, and drops what the owner has corrected", async () => {
    const app = await keeping();
    const { id } = await app.note("I beat the Ogre");
    for (const raw of [
      '{"summary": "I beat',
      "",
      '{"summary": " "}',
      '{"summary": "The player beat the Ogre of Karn."}',
    ]) {
      app.answers.summary = { raw };
      await app.tidy();
      expect(await contents(app)).toEqual([]);
    }
    app.answers.summary = { summary: "The player beat the Ogre. They then sailed far away." };
    await app.tidy();
    expect(await contents(app)).toEqual(["The player beat the Ogre."]);
    await app.api("PATCH", `/api/memory/${id}`, { content: "I beat the Troll" });
    expect(await contents(app)).toEqual([]);
  });
});

describe("the story so far", () => {
  async function chatting(app, ...lines) {
    for (const words of lines) app.chat = { chat_id: (await app.ask(words, app.chat)).chat_id };
  }
  /** What a next turn would be told, without taking one. */
  async function story(app) {
    const notes = await Promise.all(
      app.companion.memory.contributions.map(({ context }) => context?.snapshot?.(app.chat.chat_id) ?? []),
    );
    return notes.flat().find(({ prompt }) => prompt === "story")?.lines[0] ?? "";
  }
  const told = (app, words) => app.until(async () => expect(await story(app)).toContain(words));

  test("keeps what has left the prompt, for that chat and playthrough alone", async () => {
    const app = await keeping("Flare.exe", SHORT);
    await chatting(app, "I beat the Ogre", "I crossed the marsh", "I burnt the tower");
    await told(app, "Ogre");
    expect(await story(app)).not.toContain("marsh");
    await chatting(app, "What now?");
    expect(app.llm.requests.findLast(({ body }) => !body.response_format).body.messages[0].content).toContain(
      "Ogre",
    );
    await told(app, "marsh");
    expect(await story(app)).toContain("Ogre");
    expect(await app.promptFor("What now?")).not.toContain("Ogre");
    await app.api("POST", app.runs(), {});
    expect(await app.promptFor("What now?", app.chat)).not.toContain("Ogre");
  });

  test("follows the context size, and a long backlog is told in stretches that fit", async () => {
    const app = await keeping(null, { settings: { context_window_messages: 0, llm_context_tokens: 8_192 } });
    const messages = Array.from({ length: 40 }, (_, index) => ({
      role: index % 2 ? "assistant" : "user",
      content: `Room ${index} is ${"very ".repeat(40)}dark.`,
    }));
    app.answers.summary = (notes) => ({ summary: `${notes.match(/Room \d+/g).at(-1)} is dark.` });
    app.chat = { chat_id: "long" };
    await app.api("PUT", "/api/chats/long", { messages });
    await chatting(app, "What now?");
    expect(app.llm.requests[0].body.messages[1].content).toContain("Room 0 ");
    await app.api("PUT", "/api/config", { llm_context_tokens: 2_048 });
    await app.until(async () => expect(await story(app)).toMatch(/Room [23]\d/));
    expect(app.shown("summary").length).toBeGreaterThan(1);
    expect(app.shown("summary").join()).not.toContain("…");
  });

  test("is written again without a rewound stretch", async () => {
    const app = await keeping("Flare.exe", SHORT);
    await chatting(app, "I beat the Ogre");
    const { id } = await app.mark("marsh");
    await chatting(app, "I drowned the pony", "What now?", "And then?");
    await told(app, "pony");
    await app.rewind(id);
    expect(await story(app)).toBe("");
    await chatting(app, "What now?", "And then?");
    await told(app, "Ogre");
    expect(await story(app)).not.toContain("pony");
  });

  test("a forgotten word is in no prompt, summary or later extraction", async () => {
    const goTo = calendar("2031-03-14T12:00");
    const app = await keeping("Flare.exe", SHORT);
    const secret = "My vault word is zanzibar";
    app.answers.facts = { facts: [{ fact: secret, about: "game progress" }] };
    await chatting(app, secret, "I beat the Ogre", "What now?", "And then?");
    await told(app, "Ogre");
    await app.settled();
    goTo("2031-06-01T12:00");
    await app.tidy();
    expect([await story(app), ...(await contents(app))]).toEqual([
      expect.stringContaining("zanzibar"),
      expect.stringContaining("zanzibar"),
    ]);

    // A summary that has read the word is still being written when it is forgotten.
    const { begun, release } = app.hold("summary", retold);
    await chatting(app, "I crossed the marsh");
    await begun;
    const [{ id }] = await app.api("GET", "/api/memory");
    await app.api("DELETE", `/api/memory/${id}`);
    const [requests, thoughts] = [app.llm.requests.length, app.llm.thoughts.length];
    release();
    await app.tidy();
    await told(app, "Ogre");
    await app.restart();
    await chatting(app, "I need my vault word", "What was it?");
    await app.settled();
    await app.tidy();
    expect((await contents(app)).join()).toContain("Ogre");
    const everything = [
      [...app.llm.requests.slice(requests), ...app.llm.thoughts.slice(thoughts)].map(({ body }) => body),
      await app.companion.store.database.all("SELECT content FROM summaries"),
      await app.facts(),
    ];
    expect(JSON.stringify(everything)).not.toMatch(/zanzibar/i);
  });
});
