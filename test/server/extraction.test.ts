import { describe, expect, test, vi } from "vitest";
import { PATIENCE, scratchEnv, scriptedModel, spawnServer } from "../support/app.ts";
import { found, fromLife, keeping } from "../support/upkeep.ts";

const OGRE = "I beat the Ogre";
const list = (app) => app.api("GET", "/api/memory");

describe("what is learnt", () => {
  test("facts are filed by scope, with their source and dates", async () => {
    const app = await keeping();
    const words = "I beat the Ogre. My sister visits tomorrow. Where is the shop?";
    const { chat_id } = await app.tell(words, OGRE, fromLife("My sister visits tomorrow"));
    const [ogre, sister] = await list(app);
    expect(ogre).toMatchObject({ content: OGRE, scope: "session", source: "extraction" });
    expect(sister).toMatchObject({ scope: "user", category: "family" });
    expect(sister.content).toMatch(/^My sister visits on \d{4}-\d\d-\d\d$/);
    expect(await app.api("GET", `/api/memory/${ogre.id}/origin`)).toMatchObject({ words, chat_id });
    expect(app.shown("facts").join()).not.toContain("shop");
  });

  test("a brother whom the model takes for the character's stays in the playthrough", async () => {
    const app = await keeping();
    await app.tell("My brother Hadvar joined the legion.", "My brother Hadvar joined the legion");
    expect(await list(app)).toMatchObject([{ scope: "session" }]);
  });

  test("a turn of /api/chat is learnt from, with the question that it answers", async () => {
    const app = await keeping();
    app.answers.facts = found("My horse is Bramble");
    const messages = [
      { role: "assistant", content: "Nice. What is your horse called?" },
      { role: "user", content: "Bramble" },
    ];
    await app.api("POST", "/api/chat", { messages });
    await app.settled();
    const [{ id }] = await list(app);
    expect(await app.api("GET", `/api/memory/${id}/origin`)).toMatchObject({
      words: "Bramble",
      chat_id: null,
    });
  });

  test("what the player's words do not bear out is dropped", async () => {
    const app = await keeping();
    await app.tell(
      "I beat the Ogre at level 12.",
      "I beat the Ogre at level 21",
      "I beat the Ogre King",
      "I teach piano",
      OGRE,
    );
    await app.tell("I never found the lantern.", "I found the lantern");
    expect(await app.facts()).toEqual([OGRE]);
  });

  test("questions, small talk and turns that a tool saved need no model", async () => {
    const app = await keeping();
    for (const words of [
      "Where is the Ogre?",
      "Thanks a lot!",
      "Tell me a joke.",
      "Remember that I fear bats",
    ])
      await app.tell(words);
    app.llm.reply({ calls: [{ name: "remember", args: { fact: OGRE } }] }, "Noted.");
    await app.tell(OGRE);
    expect(await app.facts()).toEqual(["I fear bats", OGRE]);
    expect(app.shown("facts")).toEqual([]);
  });

  test("a setting switches it off", async () => {
    const app = await keeping("Flare.exe", { settings: { memory_extraction: false } });
    await app.tell(OGRE, OGRE);
    await app.api("PUT", "/api/config", { memory_extraction: true });
    await app.tell("I found a lantern", "I found a lantern");
    expect(await app.facts()).toEqual(["I found a lantern"]);
    expect(app.shown("facts")).toHaveLength(1);
  });

  test("facts are revised and ended, and a rewind brings both back", async () => {
    const app = await keeping();
    const before = ["I wield a rusty axe", "I own a pony"];
    for (const content of before) await app.note(content);
    const { id } = await app.mark("town");
    app.answers.note = { note: "outdated" };
    await app.tell("I swapped the axe for a spear.", "I swapped the axe for a spear");
    await app.tell("I don't own the pony any more.", "I don't own the pony any more");
    expect(await app.facts()).toEqual(["I swapped the axe for a spear"]);
    await app.rewind(id);
    expect(await app.facts()).toEqual(before);
  });

  test("the model is shown no pinned fact, boundary or fact of another playthrough to end", async () => {
    const app = await keeping();
    await app.note("My pony is Elsewhere");
    await app.api("POST", app.runs(), {});
    await app.note("My pony is Pinned", { pinned: true });
    await app.note("Never mention my pony", { scope: "user" });
    await app.note("My pony is grey");
    app.answers.note = { note: "outdated" };
    await app.tell("I sold my pony.");
    expect(app.shown("note")[0]).toContain("grey");
    expect(app.shown("note").join()).not.toMatch(/Elsewhere|Pinned|Never/);
    expect(await app.facts()).toEqual(["My pony is Elsewhere", "My pony is Pinned", "Never mention my pony"]);
  });

  test("an event of one playthrough does not replace a fact of the whole game", async () => {
    const app = await keeping();
    await app.note("I prefer the longbow", { scope: "game" });
    app.answers.note = { note: "outdated" };
    await app.tell("I sold the longbow.", "I sold the longbow");
    expect((await list(app)).map(({ scope }) => scope)).toEqual(["game", "session"]);
  });
});

describe("a failing model", () => {
  test.for([
    ["malformed", '{"facts": [{"fact": "I beat the Ogre"'],
    ["misshapen", '{"facts": "I beat the Ogre"}'],
    ["empty", ""],
    ["refused", { status: 500, error: "flagged" }],
  ])("%s output changes nothing, and is asked for twice at most", async ([, raw]) => {
    const app = await keeping();
    app.answers.facts = (notes) => (notes.includes("Ogre") ? { raw } : found());
    await app.ask(OGRE);
    await app.settled();
    expect(await app.facts()).toEqual([]);
    expect(app.shown("facts").filter((notes) => notes.includes("Ogre"))).toHaveLength(2);
    await app.until(() => expect(app.logs.join()).toContain("could not read one message"));
  });

  test("an answer that never ends is cut off, and changes nothing", async () => {
    const app = await keeping("Flare.exe", {
      hurryMs: 1_000_000,
      settings: { memory_job_seconds: 1, memory_consolidation: false },
    });
    const raw = { text: JSON.stringify(found(OGRE)), stall: true };
    app.answers.facts = (notes) => (notes.includes("Ogre") ? { raw } : found());
    await app.ask(OGRE);
    await app.settled();
    expect(await app.facts()).toEqual([]);
  });

  test("a server that is down is left alone after a few tries, and the queue outlives it and a restart", async () => {
    const app = await keeping("Flare.exe", { hurryMs: 1_000_000, settings: { memory_consolidation: false } });
    app.answers.facts = { raw: { status: 503, error: "loading" } };
    await app.ask(OGRE);
    await app.until(() => expect(app.shown("facts")).toHaveLength(8));
    expect(await app.queue()).toMatchObject([{ words: OGRE, tries: 0 }]);
    app.answers.facts = found(OGRE);
    await app.restart();
    await app.settled();
    expect(await app.facts()).toEqual([OGRE]);
  });

  test("with no model installed the queue waits", async () => {
    const app = await keeping();
    const { begun } = app.hold("facts");
    await app.ask(OGRE);
    await begun;
    await app.restart({ LLM_PROVIDER: "embedded" });
    const asked = vi.spyOn(app.companion.engines.language, "stream");
    await app.note("I own a mill");
    await vi.waitUntil(() => asked.mock.calls.length >= 2, PATIENCE);
    expect(await app.refusal("POST", "/api/memory/consolidations")).toMatchObject({
      code: "no_language_model",
    });
    app.answers.facts = found(OGRE);
    await app.restart();
    await app.settled();
    expect(await app.facts()).toEqual(["I own a mill", OGRE]);
  });

  test("a server that takes no schema still gets the work done", async () => {
    const app = await keeping();
    app.llm.think = { status: 400, error: "response_format is not supported" };
    app.llm.fallback = ({ messages }) =>
      messages[0].content.includes('{"facts"')
        ? `Here:\n\`\`\`json\n${JSON.stringify(found(OGRE))}\n\`\`\``
        : "Okay.";
    await app.tell(OGRE);
    expect(await app.facts()).toEqual([OGRE]);
  });

  test("the queue survives kill -9", async () => {
    const llm = await scriptedModel({ think: { stall: true } });
    const env = { ...scratchEnv(), ...llm.env, TTS_PROVIDER: "off" };
    const first = await spawnServer(env);
    await first.ask(OGRE);
    await vi.waitUntil(() => llm.thoughts.length > 0, PATIENCE);
    await first.stop("SIGKILL");
    llm.think = JSON.stringify(found(OGRE));
    const second = await spawnServer(env);
    await vi.waitFor(async () => expect(await second.facts()).toEqual([OGRE]), PATIENCE);
  });
});

describe("a job in hand", () => {
  async function begin(app, words = OGRE) {
    const { begun, release } = app.hold("facts", found(words));
    const { chat_id } = await app.ask(words);
    await begun;
    function finish() {
      release();
      return app.tidy();
    }
    return { chat_id, finish };
  }

  test("gives way to the player, and is done afterwards", async () => {
    const app = await keeping();
    await begin(app);
    app.answers.facts = found(OGRE);
    expect((await app.ask("Where next?")).reply).toBe("Okay.");
    await app.llm.thoughts[0].closed;
    await app.settled();
    expect(await app.facts()).toEqual([OGRE]);
  });

  test("writes nothing back after a rewind, until that is undone", async () => {
    const app = await keeping();
    const { id } = await app.mark("gate");
    const { finish } = await begin(app);
    const { rewind_id } = await app.rewind(id);
    await finish();
    await app.ask("Where next?");
    expect([await app.facts(), app.shown("facts").length]).toEqual([[], 1]);
    app.answers.facts = found(OGRE);
    await app.api("DELETE", `/api/rewinds/${rewind_id}`);
    await app.settled();
    expect(await app.facts()).toEqual([OGRE]);
  });

  test("writes to the playthrough and the moment of its turn", async () => {
    const app = await keeping();
    const { finish } = await begin(app);
    const later = await app.api("POST", app.runs(), {});
    await finish();
    const [fact] = await list(app);
    expect(fact.session_id).toBe("default");
    expect(fact.event_at < later.created_at).toBe(true);
    expect(await app.promptFor("Is the Ogre dead?")).not.toContain(OGRE);
  });

  test("does not bring back what was forgotten meanwhile", async () => {
    const app = await keeping();
    const { id } = await app.note("My password is zanzibar");
    const { finish } = await begin(app, "The door opens to zanzibar");
    await app.api("DELETE", `/api/memory/${id}`);
    await finish();
    await app.settled();
    expect(await app.facts()).toEqual([]);
  });

  test("learns nothing from a chat that was deleted meanwhile", async () => {
    const app = await keeping();
    const { chat_id, finish } = await begin(app);
    await app.api("DELETE", `/api/chats/${chat_id}`);
    await finish();
    expect(await app.facts()).toEqual([]);
  });
});
