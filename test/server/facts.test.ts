import { describe, expect, test } from "vitest";
import { formOf } from "../support/app.ts";
import { playing } from "../support/playing.ts";

test("a newer fact takes over by itself or by id, and says what it replaced and who told it", async () => {
  const app = await playing();
  await app.ask("Remember that I am level 11.");
  const { chat_id } = await app.ask("Remember that I'm level 12 now.");
  const sword = await app.note("I carry the rusty sword");
  await app.note("I carry the silver sword", { supersedes: sword.id });
  expect(await app.facts()).toEqual(["I'm level 12 now", "I carry the silver sword"]);
  expect((await app.refusal("POST", "/api/memory", { content: "x", supersedes: "none" })).status).toBe(404);

  const [level] = await app.api("GET", "/api/memory");
  expect(await app.api("GET", `/api/memory/${level.id}/origin`)).toMatchObject({
    ...{ source: "conversation", chat_id, words: "Remember that I'm level 12 now." },
    earlier: [{ content: "I am level 11" }],
  });
  await app.api("DELETE", `/api/memory/${level.id}`);
  expect(await app.facts()).toEqual(["I carry the silver sword"]);
});

test("the model's own call files a fact, dates it and replaces another", async () => {
  const app = await playing();
  await app.note("The player is raiding with Ana", { scope: "user" });
  const args = {
    fact: "The player raids alone tomorrow",
    about: "player",
    category: "plans",
    replaces: "the player is raiding with Ana.",
  };
  app.llm.reply({ calls: [{ name: "remember", args }] }, "Noted.");
  await app.ask("Ana cancelled, so I raid alone tomorrow");
  expect(await app.api("GET", "/api/memory")).toMatchObject([
    {
      content: expect.stringMatching(/^The player raids alone on \d{4}-\d\d-\d\d$/),
      scope: "user",
      category: "plans",
    },
  ]);
});

test("a fact told along with a question is saved, and the model answers", async () => {
  const app = await playing();
  app.llm.reply("The longbow.");
  await app.ask("Remember that I like bows. Which one is best?");
  expect(app.llm.prompt()).toContain("Which one is best?");
  await expect.poll(app.facts).toEqual(["I like bows"]);
});

test("two copies of a fact sent at once make one", async () => {
  const app = await playing();
  const replies = await Promise.all(
    ["I fear spiders", "i fear SPIDERS."].map((content) => app.send("POST", "/api/memory", { content })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
});

describe("the prompt", () => {
  test("keeps a boundary however many facts came after it", async () => {
    const app = await playing();
    await app.ask("Remember: never mention my landlord.");
    for (let index = 0; index < 120; index++)
      await app.note(`Shelf ${index} of my study holds a great many dusty things`, { scope: "user" });
    const prompt = await app.promptFor("Hello");
    expect(prompt).toContain("never mention my landlord");
    expect([prompt.includes("Shelf 119 "), prompt.includes("Shelf 0 ")]).toEqual([true, false]);
  });

  test.for([2, 5, 30])(
    "has at most %i game facts, with the newest and the most relevant among them",
    async (limit) => {
      const app = await playing("Flare.exe", { settings: { memory_rag_limit: limit } });
      await app.note("Zq: the ferryman wants a silver coin");
      for (let index = 0; index < 40; index++) {
        await app.note(`Zq: chest ${index} is empty`);
        if (index < 34) continue;
        const lines = new Set((await app.promptFor("What does the ferryman want?")).match(/Zq: .*/g));
        expect(lines.size).toBeLessThanOrEqual(limit);
        expect([...lines]).toEqual(
          expect.arrayContaining([`Zq: chest ${index} is empty`, "Zq: the ferryman wants a silver coin"]),
        );
      }
    },
  );

  test("has them all when the limit is 0", async () => {
    const app = await playing("Flare.exe", { settings: { memory_rag_limit: 0 } });
    for (let index = 0; index < 40; index++) await app.note(`Zq: chest ${index} is empty`);
    expect((await app.promptFor("Hello")).match(/Zq: /g)).toHaveLength(40);
  });
});

describe("forgetting", () => {
  test.for([
    ["my cat is called Zorblax", "Zorblax"],
    ["the vault opens to the word quuxle", "quuxle"],
  ])("%j leaves its word in no prompt or search, and other talk stays", async ([fact, word]) => {
    const app = await playing();
    const { chat_id } = await app.ask("The ferry leaves at dawn.");
    await app.ask(`Remember that ${fact}.`, { chat_id });
    app.llm.reply(`It's ${word}!`, { calls: [{ name: "recall", args: { query: word } }] }, "Found it.");
    await app.ask("What was it again?", { chat_id });
    await app.ask("Look it up", { chat_id });
    await app.ask(`By the way, ${fact}.`);
    const [{ id }] = await app.api("GET", "/api/memory");
    await app.api("DELETE", `/api/memory/${id}`);

    for (const fields of [{ chat_id }, {}]) {
      await app.ask(`Tell me: ${fact.replace(word, "what")}?`, fields);
      expect(JSON.stringify(app.llm.requests.at(-1).body)).not.toContain(word);
      expect(await app.promptFor("The ferry leaves when?", fields)).toContain("at dawn");
    }
    expect(await app.search(word)).toEqual([]);
  });

  test.for([
    ["my horse is called Zibblewort", "Zibblewort"],
    ["Wendolyn is my ex-wife", "Wendolyn"],
    ["my locker password is pineapple", "pineapple"],
    ["I keep a plumbuscus in the shed", "plumbuscus"],
  ])("%j takes a passing mention of its word with it", async ([fact, word]) => {
    const app = await playing();
    const { chat_id } = await app.ask(`Remember that ${fact}.`);
    await app.ask(`Honestly, ${word} has been on my mind all evening.`, { chat_id });
    await app.ask("A horse, a locker, a wife and a shed walk into a bar, goes the joke.", { chat_id });
    await app.api("DELETE", `/api/memory/${(await app.api("GET", "/api/memory"))[0].id}`);
    expect(await app.search(word)).toEqual([]);
    const prompt = await app.promptFor("Hello", { chat_id });
    expect([prompt.includes(word), prompt.includes("walk into a bar")]).toEqual([false, true]);
  });

  test("earlier talk that only shares a name with the fact stays", async () => {
    const app = await playing();
    await app.ask("The flight to Paris leaves at noon.");
    const { id } = await app.note("My aunt lives in Paris", { scope: "user" });
    await app.api("DELETE", `/api/memory/${id}`);
    expect(await app.promptFor("When is the flight to Paris?")).toContain("at noon");
  });

  test("a whole scope takes what a rewind had hidden too", async () => {
    const app = await playing();
    const start = await app.mark("start");
    await app.note("I robbed the thief");
    const { rewind_id } = await app.rewind(start.id);
    await app.note("I like mages", { scope: "game" });
    expect(await app.api("DELETE", "/api/memory?scope=session")).toEqual({ ok: true, removed: 0 });
    await app.api("DELETE", `/api/rewinds/${rewind_id}`);
    expect(await app.facts()).toEqual(["I like mages"]);
  });
});

describe("Markdown", () => {
  const upload = (text) => formOf({ file: new File([text], "notes.md") });
  const essence = async (app) =>
    (await app.api("GET", "/api/memory"))
      .map(({ id, source, saved_at, updated_at, ...fact }) => fact)
      .sort((a, b) => a.event_at.localeCompare(b.event_at));

  test("an export comes back whole in another data folder, and adds nothing to its own", async () => {
    const app = await playing(null);
    await app.note("I am level 3");
    await app.pick("Željko's <Game> #1.exe");
    await app.note("# not a *heading* <b>&amp;</b> [[x]] --> \\ ^abc\n- nor a list", {
      scope: "user",
      pinned: true,
    });
    await app.note("1. 我的猫叫小白", { scope: "game", category: "family" });
    await app.api("POST", app.runs("Željko's <Game> #1.exe"), { name: "NG+ <!-- run", variant: "Pack_1" });
    await app.note("Mods add a flying\u00a0boat", { scope: "game" });
    await app.note("I own the boat");
    const markdown = await (await app.send("GET", "/api/memory/export")).text();

    const other = await playing(null);
    expect(await other.api("POST", "/api/memory/import", upload(markdown))).toEqual({
      added: 5,
      duplicates: 0,
    });
    expect(await essence(other)).toEqual(await essence(app));
    const [{ sessions }] = await other.api("GET", "/api/game-state/games");
    expect(sessions).toContainEqual(expect.objectContaining({ name: "NG+ <!-- run", variant: "Pack_1" }));
    expect(await app.api("POST", "/api/memory/import", upload(markdown))).toEqual({
      added: 0,
      duplicates: 5,
    });
  });

  test("a file typed by a person is filed by its headings", async () => {
    const app = await playing();
    const typed = `\uFEFF---\ntags: notes\n---\n# HEALTH\n* I am **colour-blind** ^a1b2c\n\nI wear glasses\nI get migraines from\nflashing lights\n\n# Game: flare\n1. I play a [[mage]]\n## Playthrough: Evil\n- [x] I robbed\n  the thief\n    - I kept the ring\n`;
    await app.api("POST", "/api/memory/import", upload(typed.replaceAll("\n", "\r\n")));
    expect(
      (await essence(app)).map(({ content, scope, category, process }) => [
        content,
        scope,
        category,
        process,
      ]),
    ).toEqual([
      ["I am colour-blind", "user", "health", null],
      ["I wear glasses", "user", "health", null],
      ["I get migraines from flashing lights", "user", "health", null],
      ["I play a mage", "game", "events", "Flare.exe"],
      ["I robbed the thief", "session", "events", "Flare.exe"],
      ["I kept the ring", "session", "events", "Flare.exe"],
    ]);
    expect((await app.state()).session_id).toBe("default");
  });

  test.for([
    "Game: Flare\nBoundaries:\n- keep it clean",
    "**Game: Flare**\n\n**Boundaries**\n\n- keep it clean",
    "**Game:** Flare\n### Boundaries:\n-\u00a0keep\u00a0it clean",
    "##Game: Flare\n###Boundaries\nkeep it clean",
    "##\u00a0Game - Flare\n### Boundaries\n- keep it clean",
  ])("headings typed as %j are understood", async (typed) => {
    const app = await playing();
    await app.api("POST", "/api/memory/import", upload(typed));
    expect(await essence(app)).toMatchObject([
      { content: "keep it clean", scope: "game", process: "Flare.exe", category: "boundaries" },
    ]);
  });

  test("an import replaces nothing newer, and counts what was since replaced as known", async () => {
    const app = await playing(null);
    for (const content of ["I live in Leeds", "+++", "broken \uFFFD sign"])
      await app.note(content, { scope: "user" });
    const markdown = await (await app.send("GET", "/api/memory/export")).text();
    await app.note("I live in York", { scope: "user" });
    expect(await app.api("POST", "/api/memory/import", upload(markdown))).toEqual({
      added: 0,
      duplicates: 3,
    });
    await app.api("POST", "/api/memory/import", upload("i live in Hull\ni like bows"));
    expect((await app.facts()).slice(2)).toEqual(["I live in York", "i live in Hull", "i like bows"]);
  });

  test.for([
    ["", /no facts/],
    [Buffer.from("\uFEFF- I like bows", "utf16le"), /UTF-8/],
    [`- fine\n- ${"x".repeat(2_001)}`, /Line 2 is longer/],
    ["- fine\n# Playthrough: Evil\n- lost", /Line 3 is under no game/],
    ['- fine\n- odd <!-- {"at":"never"} -->', /line 2 is damaged/],
    [`${"> ".repeat(5_000)}deep`, /nest/],
  ])("bad file %# is refused with its cause, and adds nothing", async ([text, cause]) => {
    const app = await playing(null);
    expect((await app.refusal("POST", "/api/memory/import", upload(text))).detail).toMatch(cause);
    expect(await app.facts()).toEqual([]);
  });
});
