import { describe, expect, test } from "vitest";
import { playing } from "../support/playing.ts";

const DAY_MS = 86_400_000;
const asMessages = (lines) =>
  lines.map((content, index) => ({ role: index % 2 ? "assistant" : "user", content }));

async function searchable(game = null, options = {}) {
  const app = await playing(game, options);
  return Object.assign(app, {
    save: (id, lines, more) => app.api("PUT", `/api/chats/${id}`, { messages: asMessages(lines), ...more }),
    found: async (q) => (await app.search(q)).map(({ content }) => content),
    sql: (...statement) => app.companion.store.database.all(...statement),
    async journal(key, content, { kind = "day", playthrough = null } = {}) {
      const [from, at] = [Date.parse(`${key}T09:00`), Date.now()];
      await app.companion.store.database.run(
        "INSERT INTO summaries (kind, key, playthrough, content, from_at, to_at, at) VALUES (?, ?, ?, ?, ?, ?, ?)",
        ...[kind, key, playthrough, content, from, from + 1_000, at],
      );
    },
    /** What the model is told when it calls a tool. */
    async toolResult(name, args) {
      app.llm.reply({ calls: [{ name, args }] }, "Okay.");
      await app.ask("Hm");
      return JSON.parse(app.llm.requests.at(-1).body.messages.at(-1).content);
    },
  });
}

describe("by words alone", () => {
  test("one search finds facts, journal entries and messages, and nothing waits to be indexed", async () => {
    const app = await searchable();
    const { id } = await app.api("POST", "/api/memory", { content: "The ferry costs ten coins" });
    await app.save("c", ["Hello", "Hi", "I missed the ferry"]);
    await app.journal("2024-03-05", "We crossed on the ferry.");
    await app.journal("2024-03-06", "A story about the ferry.", { kind: "story" });
    expect((await app.api("GET", "/api/health")).indexing).toBe(0);
    expect((await app.search("ferries")).toSorted((a, b) => a.kind.localeCompare(b.kind))).toEqual([
      { kind: "journal", date: "2024-03-05", content: "We crossed on the ferry." },
      { kind: "memory", id, content: "The ferry costs ten coins" },
      { kind: "message", chat_id: "c", index: 2, content: "I missed the ferry" },
    ]);
  });

  test("names are found however they were spelt, and so are Chinese and Japanese words", async () => {
    const app = await searchable();
    const lines = {
      "Today Malenia beat me twice": ["Melania", "malenai", "Malena"],
      "We camped with Karlach": ["Carlach", "karlack"],
      "I trust Lae’zel now": ["Lae'zel", "laezel", "LAEZEL's"],
      "Then Guldan showed up": ["Gul'dan"],
      "I like Shadowheart": ["shadow heart"],
      "My mentor is strict": ["mentorship"],
      "I bought a lantern": ["what did I buy?"],
      我最喜欢的武器是长弓: ["长弓", "弓", "我喜欢什么武器？"],
      昨日ドラゴンを倒しました: ["ドラゴン", "ドラゴンはどこ？"],
      我打败了Radahn将军: ["radahn", "将军"],
    };
    for (const [index, line] of Object.keys(lines).entries()) await app.save(index, [line]);
    for (const [line, queries] of Object.entries(lines))
      for (const query of queries) expect([query, await app.found(query)]).toEqual([query, [line]]);
  });

  test("a query about something else finds nothing", async () => {
    const app = await searchable();
    await app.save("c", ["The house by the lake is the best", "It is a fine house", "我喜欢长弓"]);
    for (const query of [
      "horse",
      "What is the best pizza recipe in Naples?",
      "the",
      "我的猫在哪里",
      "yesterday",
    ])
      expect([query, await app.found(query)]).toEqual([query, []]);
  });

  test("an answer is found by its question, and a bystander is not", async () => {
    const app = await searchable();
    await app.save("c", ["Good evening", "What did you name your horse?", "Pretzel, of course.", "Nice."]);
    expect((await app.found("horse name")).toSorted()).toEqual([
      "Pretzel, of course.",
      "What did you name your horse?",
    ]);
  });

  test("in a transcript, the lines of the speaker asked about come first", async () => {
    const app = await searchable();
    await app.save("a", ["Gale: I cooked a stew for Wyll"]);
    await app.save("b", ["Wyll: I cooked a pie for Gale"]);
    expect((await app.found("What did Gale cook?"))[0]).toContain("stew");
    expect((await app.found("What did Wyll cook?"))[0]).toContain("pie");
  });

  test("a date picks among matches, or finds a day's talk by itself", async () => {
    const app = await searchable();
    await app.save("may", ["I fought a troll"], { createdAt: Date.parse("2023-05-10T12:00") });
    await app.save("june", ["I fought a wyvern"], { createdAt: Date.parse("2023-06-20T12:00") });
    await app.save("lately", ["I fought a crab"], { createdAt: Date.now() - 40 * DAY_MS });
    await app.api("POST", "/api/memory", { content: "I raid every Friday" });
    expect(await app.found("What do I do on Friday?")).toEqual(["I raid every Friday"]);
    await app.journal("2023-06-20", "A long evening.");
    expect((await app.found("What did I fight in May 2023?"))[0]).toBe("I fought a troll");
    expect((await app.found("fights on 20 June 2023"))[0]).toBe("I fought a wyvern");
    expect(await app.found("What did we talk about in June 2023?")).toEqual([
      "A long evening.",
      "I fought a wyvern",
    ]);
  });
});

describe("what is hidden", () => {
  test("a rewound turn is not found and lends nothing, until the rewind is undone", async () => {
    const app = await searchable("Flare.exe");
    const { id } = await app.mark("start");
    const { chat_id } = await app.ask("Is the wyvern dead?");
    await app.note("The wyvern is dead");
    const { rewind_id } = await app.rewind(id);
    await app.ask("Who knows", { chat_id });
    expect(await app.found("wyvern")).toEqual([]);
    await app.api("DELETE", `/api/rewinds/${rewind_id}`);
    expect(await app.found("wyvern")).toEqual(
      expect.arrayContaining(["The wyvern is dead", "Is the wyvern dead?"]),
    );
  });

  test("a muted question does not bring up the message after it", async () => {
    const app = await searchable();
    const messages = ["Where is the wyvern?", "Up north."].map((content) => ({ role: "user", content }));
    await app.api("PUT", "/api/chats/c", { messages });
    expect(await app.found("wyvern")).toContain("Up north.");
    await app.sql(
      "INSERT INTO muted_turns SELECT turn, 0 FROM messages WHERE content LIKE 'Where%' RETURNING turn",
    );
    expect(await app.found("wyvern")).toEqual([]);
  });

  test("a match that may be shown is found behind hundreds that may not", async () => {
    const app = await searchable("Flare.exe");
    await app.save("old", ["The wyvern nests here"]);
    const { id } = await app.mark("start");
    await app.save("lost", Array(600).fill("The wyvern lair is huge"));
    await app.rewind(id);
    expect(await app.found("wyvern lair")).toEqual(["The wyvern nests here"]);
  });

  test("another playthrough gives only messages, only when asked, and says which it is", async () => {
    const app = await searchable("Flare.exe");
    await app.note("The wyvern is tame");
    await app.save("c", ["My wyvern is called Smoke"]);
    await app.journal("2024-03-05", "We fed the wyvern.", {
      playthrough: app.companion.memory.games.here.seq,
    });
    const { id } = await app.mark("start");
    await app.save("lost", ["My wyvern died"]);
    await app.rewind(id);
    expect(await app.found("wyvern")).toHaveLength(3);

    await app.pick("Other.exe");
    const hit = { kind: "message", chat_id: "c", index: 0, content: "My wyvern is called Smoke" };
    const label = "Flare, First playthrough";
    expect(await app.search("wyvern")).toEqual([
      { ...hit, from: { process: "Flare.exe", session_id: "default", label } },
    ]);
    expect(await app.toolResult("recall", { query: "wyvern" })).toEqual([
      {
        from: "the player",
        date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/),
        another_playthrough: label,
        text: hit.content,
      },
    ]);
    await app.api("DELETE", "/api/game-state/games/Flare.exe");
    expect(await app.search("wyvern")).toEqual([
      { ...hit, from: { process: null, session_id: null, label: "a deleted playthrough" } },
    ]);
    expect(await app.promptFor("What is my wyvern called?")).not.toContain("Smoke");
  });

  test("a superseded fact or journal entry is not found", async () => {
    const app = await searchable("Flare.exe");
    for (const level of [11, 12]) await app.note(`I am level ${level}`);
    for (const text of ["A level day.", "A better level day."]) await app.journal("2024-03-05", text);
    expect((await app.found("level")).toSorted()).toEqual(["A better level day.", "I am level 12"]);
  });

  test("what is deleted, edited or forgotten leaves no word in the index", async () => {
    const app = await searchable();
    const planted = ["zorblat", "quuxen", "vexmoor", "plimth", "饕餮"];
    async function indexed() {
      const words = await app.sql(
        "SELECT term FROM recall_vocabulary UNION SELECT term FROM recall_letter_uses",
      );
      const copies = await app.sql("SELECT text FROM recall_words UNION SELECT text FROM recall_letters");
      return planted.filter((word) => JSON.stringify([words, copies]).includes(word));
    }
    const edited = await app.api("POST", "/api/memory", { content: "I fear zorblat" });
    await app.save("gone", ["quuxen is near"]);
    await app.ask("My cat is vexmoor");
    await app.journal("2024-03-05", "We met plimth.");
    await app.ask("我的宠物叫饕餮");
    const forgotten = await app.api("POST", "/api/memory", { content: "宠物叫饕餮" });
    expect(await indexed()).toEqual(planted);

    await app.api("PUT", `/api/memory/${edited.id}`, { content: "I fear heights" });
    await app.api("DELETE", "/api/chats/gone");
    await app.ask("Forget about my cat.");
    await app.sql("DELETE FROM summaries RETURNING seq");
    await app.api("DELETE", `/api/memory/${forgotten.id}`);
    expect(await indexed()).toEqual([]);
    expect(await app.found("heights")).toEqual(["I fear heights"]);
  });
});

describe("the tools", () => {
  test("plain phrases search and list chats with no model", async () => {
    const app = await searchable();
    await app.save("c", ["The ferry sank"], { title: "Boats", createdAt: Date.parse("2023-05-10T12:00") });
    for (const words of [
      "Search our chats for ferry",
      "What did I say about the ferry?",
      "What did we talk about in May 2023?",
    ])
      expect((await app.ask(words)).reply).toContain('On 10 May, you said: "The ferry sank"');
    await app.sql("DELETE FROM chats WHERE id <> 'c' RETURNING id");
    expect((await app.ask("List our recent chats.")).reply).toBe('"Boats" on 10 May.');
    expect(app.llm.requests).toEqual([]);
  });

  test("a chat is listed without its title when that could give something away", async () => {
    const app = await searchable("Other.exe");
    await app.save("elsewhere", ["Hello"], { title: "Elsewhere" });
    await app.pick("Flare.exe");
    await app.save("kept", ["Hello"], { title: "Kept" });
    await app.save("forgotten", ["My cat is Vexmoor"], { title: "Vexmoor" });
    const fact = await app.api("POST", "/api/memory", { content: "My cat is Vexmoor" });
    await app.api("DELETE", `/api/memory/${fact.id}`);
    const { id } = await app.mark("start");
    await app.save("lost", ["I died"], { title: "Death" });
    await app.rewind(id);
    const here = { date: expect.any(String), playthrough: "Flare, First playthrough" };
    expect(await app.toolResult("recent_chats", {})).toEqual([
      here,
      here,
      { ...here, title: "Kept" },
      { ...here, playthrough: "Other, First playthrough" },
    ]);
  });
});

test("the model reorders results only when that is on, and any failure leaves the plain order", async () => {
  const app = await searchable();
  for (const name of ["red", "blue", "green"]) await app.save(name, [`The ${name} key`]);
  const answer = (reply) => {
    app.llm.think = (body) => (JSON.stringify(body.response_format).includes('"best"') ? reply : "{}");
  };
  answer('{"best": [3, 3, 9]}');
  const plain = ["The green key", "The blue key", "The red key"];
  expect(await app.found("key")).toEqual(plain);
  await app.api("PUT", "/api/config", { memory_rerank: true });
  expect(await app.found("key")).toEqual(["The red key", "The green key", "The blue key"]);
  for (const failure of ["", "no idea", '{"best": ["x"]}', { status: 500 }, { stall: "before" }]) {
    answer(failure);
    expect(await app.found("key")).toEqual(plain);
  }
});
