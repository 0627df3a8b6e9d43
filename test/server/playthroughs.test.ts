import { describe, expect, test, vi } from "vitest";
import { PATIENCE } from "../support/app.ts";
import { playing } from "../support/playing.ts";

describe("games and playthroughs", () => {
  test("a game's first is made by itself, and each game remembers its own across a restart", async () => {
    const app = await playing();
    expect(await app.state()).toMatchObject({
      tracking: true,
      enabled: false,
      process: "Flare.exe",
      title: "Flare",
      session_id: "default",
    });
    const second = await app.api("POST", app.runs("FLARE.EXE"), { name: "Mage" });
    await app.pick("Other Game");
    await app.restart();
    expect(await app.state()).toMatchObject({ process: "Other Game", session_id: "default" });
    expect(await app.pick("flare.exe")).toMatchObject({
      session_id: second.session_id,
      session_name: "Mage",
    });
    expect((await app.api("GET", app.runs())).map(({ name }) => name)).toEqual(["Mage", "First playthrough"]);
    expect(await app.api("PUT", "/api/game-state/current", null)).toMatchObject({
      tracking: false,
      process: null,
    });
  });

  test("no fact reaches the prompt or the search of another game, modpack or playthrough", async () => {
    const app = await playing();
    await app.note("the password is aardvark", { scope: "user" });
    await app.note("the password is badger", { scope: "game" });
    await app.note("the password is coyote");
    const seen = async () => {
      const [prompt, hits] = [
        await app.promptFor("What is the password?"),
        JSON.stringify(await app.search("password")),
      ];
      const among = (text) =>
        ["aardvark", "badger", "coyote", "dingo", "emu"].filter((word) => text.includes(word));
      expect(among(hits)).toEqual(among(prompt));
      return among(prompt);
    };
    expect(await seen()).toEqual(["aardvark", "badger", "coyote"]);

    await app.api("POST", app.runs(), { name: "Modded", variant: "Nolvus" });
    expect(await app.note("the password is dingo", { scope: "game" })).toMatchObject({ variant: "Nolvus" });
    await app.note("the password is emu");
    expect(await seen()).toEqual(["aardvark", "badger", "dingo", "emu"]);
    await app.api("POST", app.runs(), { name: "Another pack", variant: "Wildlander" });
    expect(await seen()).toEqual(["aardvark", "badger"]);
    await app.api("PUT", `${app.runs()}/default/active`);
    expect(await seen()).toEqual(["aardvark", "badger", "coyote"]);
    // This game's first playthrough is called "default" too.
    await app.pick("other.exe");
    expect(await seen()).toEqual(["aardvark"]);
    await app.pick(null);
    expect(await seen()).toEqual(["aardvark"]);
  });

  test("what was said in one playthrough is not in another's prompt, even in the same chat", async () => {
    const app = await playing();
    const { chat_id } = await app.ask("My horse is called Pretzel.");
    await app.ask("Start a new playthrough called Mage.", { chat_id });
    expect(await app.promptFor("What is my horse called?", { chat_id })).not.toContain("Pretzel");
    await app.ask("Switch to the first playthrough.", { chat_id });
    expect(await app.promptFor("And now?", { chat_id })).toContain("Pretzel");
  });

  test("a chat that a client saves again and again keeps each message in its own playthrough", async () => {
    const app = await playing();
    const messages = [{ role: "user", content: "My horse is called Pretzel." }];
    await app.api("PUT", "/api/chats/c", { messages });
    await app.api("POST", app.runs(), { name: "Mage" });
    await app.api("PUT", "/api/chats/c", {
      messages: [{ role: "user", content: "My owl is called Hoot." }, ...messages],
    });
    const prompt = await app.promptFor("Hello", { chat_id: "c" });
    expect([prompt.includes("Hoot"), prompt.includes("Pretzel")]).toEqual([true, false]);
    expect((await app.api("GET", "/api/chats/c")).messages[1].content).toContain("Pretzel");
  });

  test("deleting one by voice asks first, takes only its own facts, and leaves a playthrough to play", async () => {
    const app = await playing();
    await app.note("I am level 3");
    await app.note("I like mages", { scope: "game" });
    const { chat_id, reply } = await app.ask("Delete this playthrough.");
    expect(reply).toMatch(/^Should I delete "First playthrough"/);
    expect(await app.facts()).toHaveLength(2);
    await app.ask("Yes.", { chat_id });
    expect(await app.facts()).toEqual(["I like mages"]);
    expect((await app.state()).session_id).toBe("default");

    await app.api("DELETE", "/api/game-state/games/flare.exe");
    expect([await app.facts(), (await app.state()).tracking]).toEqual([[], false]);
  });

  test("a spoken name finds the game that is known by its program", async () => {
    const app = await playing("EldenRing.exe");
    await app.ask("I'm playing Hades.");
    await app.ask("I'm playing Elden Ring.");
    await app.ask("I'm playing Hades II.");
    expect((await app.api("GET", "/api/game-state/games")).map(({ process }) => process)).toEqual([
      "Hades II",
      "EldenRing.exe",
      "Hades",
    ]);
    expect(app.llm.requests).toEqual([]);
  });

  test("a fact about a game that was never played stays out of this one, and waits for its own", async () => {
    const app = await playing();
    await app.ask("Remember that in Elden Ring I am level 80.");
    await app.note("I found the spear", { process: "Hades.exe" });
    await app.ask("Remember that in Whiterun I bought a house.");
    const known = async () =>
      (await app.promptFor("What level, what spear, what house?")).match(/level 80|the spear|a house/g);
    expect(new Set(await known())).toEqual(new Set(["a house"]));
    await app.pick("Hades.exe");
    expect(new Set(await known())).toEqual(new Set(["the spear"]));
    await app.pick("eldenring.exe");
    expect(new Set(await known())).toEqual(new Set(["level 80"]));
  });

  test("the message that told a fact follows it into its game", async () => {
    const app = await playing(null);
    const { chat_id } = await app.ask("Remember that I am level 12.");
    await app.pick("Flare.exe");
    expect(await app.promptFor("Hello", { chat_id })).toContain("Remember that I am level 12");
    await app.pick("Hades.exe");
    expect(await app.promptFor("Hello", { chat_id })).not.toContain("level 12");
  });

  test("facts told before their game was known move into it, and others stay", async () => {
    const app = await playing(null);
    await app.ask("Remember that I am level 12.");
    await app.ask("Remember that in Skyrim I always play a Nord.");
    await app.ask("Remember that my Hades character has the spear.");
    await app.ask("Remember that my favourite game is Skyrim.");
    await app.note("the safe's code is 0451");
    const filed = async () =>
      (await app.api("GET", "/api/memory")).map(({ scope, process, unassigned }) => [
        scope,
        process,
        unassigned,
      ]);
    expect((await filed()).map(([scope, , unassigned]) => [scope, unassigned])).toEqual(
      [true, false, true, false, true].map((flag) => ["user", flag]),
    );

    await app.pick("SkyrimSE.exe");
    expect(await filed()).toEqual([
      ["session", "SkyrimSE.exe", false],
      ["game", "SkyrimSE.exe", false],
      ["user", null, true],
      ["user", null, false],
      ["session", "SkyrimSE.exe", false],
    ]);
    await app.pick("Hades.exe");
    expect((await filed())[2]).toEqual(["session", "Hades.exe", false]);
  });
});

describe("the timeline", () => {
  test("a rewind hides later facts and messages, restores what they replaced, and can be undone", async () => {
    const app = await playing();
    const eleven = await app.note("I am level 11");
    const { chat_id } = await app.ask("Mark this: before the bridge.");
    await app.note("I am level 12");
    await app.note("Keep a spare key", { pinned: true });
    await app.note("I like mages", { scope: "game" });
    await app.note("I live in Leeds", { scope: "user" });
    app.llm.reply("Poor Grimbold.");
    await app.ask("The troll Grimbold is dead.", { chat_id });
    const untouched = ["Keep a spare key", "I like mages", "I live in Leeds"];
    expect(await app.facts()).toEqual(["I am level 12", ...untouched]);

    const { entries } = await app.here("GET", "/timeline");
    const { rewind_id, hidden } = await app.rewind(entries.find(({ kind }) => kind === "checkpoint").id);
    expect(hidden).toBe(1);
    await app.restart();
    expect(await app.api("GET", "/api/memory")).toMatchObject([
      eleven,
      ...untouched.map((content) => ({ content })),
    ]);
    expect(await app.search("Grimbold")).toEqual([]);
    const prompt = await app.promptFor("What level am I, and is the troll dead?", { chat_id });
    expect(prompt).toContain("level 11");
    expect(prompt).not.toMatch(/level 12|Grimbold/);
    expect(JSON.stringify(await app.api("GET", `/api/chats/${chat_id}`))).toContain("Grimbold");

    await app.api("DELETE", `/api/rewinds/${rewind_id}`);
    expect(await app.facts()).toEqual(["I am level 12", ...untouched]);
    expect(await app.promptFor("And now?", { chat_id })).toContain("Grimbold");
    expect((await app.refusal("DELETE", `/api/rewinds/${rewind_id}`)).status).toBe(404);
  });

  test("what was told again after a rewind is there once when that is undone", async () => {
    const app = await playing();
    const start = await app.mark("start");
    for (const content of ["I found the key", "I am level 5"]) await app.note(content);
    const { rewind_id } = await app.rewind(start.id);
    for (const content of ["I found the key", "I am level 4"]) await app.note(content);
    await app.api("DELETE", `/api/rewinds/${rewind_id}`);
    expect(await app.facts()).toEqual(["I found the key", "I am level 4"]);
  });

  test("checkpoints load like save files, in any order", async () => {
    const app = await playing();
    await app.note("I am level 1");
    const start = await app.mark("start");
    await app.note("I am level 2");
    await app.note("I spared the thief");
    const kind = await app.mark("kind");
    await app.rewind(start.id);
    await app.note("I am level 2");
    await app.note("I robbed the thief");
    const cruel = await app.mark("cruel");

    await app.rewind(kind.id);
    expect(await app.facts()).toEqual(["I am level 2", "I spared the thief"]);
    await app.rewind(cruel.at);
    expect(await app.facts()).toEqual(["I am level 2", "I robbed the thief"]);
    await app.ask("Rewind to start.");
    expect(await app.facts()).toEqual(["I am level 1"]);
    await app.ask("Undo the rewind.");
    expect(await app.facts()).toEqual(["I am level 2", "I robbed the thief"]);
    const states = (await app.here("GET", "/timeline")).entries
      .filter(({ kind }) => kind === "fact")
      .map(({ state }) => state);
    expect(states).toEqual(["current", "current", "lost", "lost", "replaced"]);
  });

  test("a rewind leaves other playthroughs alone, and a fork goes its own way", async () => {
    const app = await playing();
    await app.note("I am level 1");
    const start = await app.mark("start");
    await app.note("I am level 2");
    const early = await app.here("POST", "/fork", { name: "Early", from: start.id });
    const factsOf = async (id) =>
      (await app.api("GET", "/api/memory"))
        .filter(({ session_id }) => session_id === id)
        .map(({ content }) => content);
    expect((await app.state()).session_name).toBe("Early");
    expect(await factsOf(early.session_id)).toEqual(["I am level 1"]);
    await app.note("I am level 7");
    await app.ask("Fork this playthrough and call it Late.");
    const late = (await app.state()).session_id;
    expect(await factsOf(late)).toEqual(["I am level 7"]);

    await app.ask("Rewind to the last checkpoint.");
    expect(await Promise.all([late, early.session_id, "default"].map(factsOf))).toEqual([
      ["I am level 1"],
      ["I am level 7"],
      ["I am level 2"],
    ]);
  });

  test("a moment that is none is refused, and nothing changes", async () => {
    const app = await playing();
    await app.note("I am level 1");
    for (const to of ["yesterday", "12", "2026-13-45T00:00:00Z", "2026-02-31", "2999-01-01T00:00:00Z"])
      expect((await app.refusal("POST", `${app.runs()}/default/rewind`, { to })).status).toBe(400);
    expect((await app.refusal("POST", `${app.runs()}/none/rewind`, { to: "2020-01-01" })).status).toBe(404);
    expect((await app.ask("Rewind to the castle.")).reply).toContain("can't find");
    expect(await app.facts()).toHaveLength(1);
  });
});

describe("coming back", () => {
  async function afterThreeDays(context) {
    const app = await playing();
    await app.note("I am level 12");
    await app.note("The player plans to visit Florin");
    await app.mark("before the bridge");
    expect((await app.api("GET", "/api/recap")).welcome).toBeNull();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3 * 86_400_000, shouldAdvanceTime: true });
    context.onTestFinished(() => vi.useRealTimers());
    return app;
  }
  const RECAP =
    'Previously, in Flare. You are level 12. Your last checkpoint was "before the bridge". You plan to visit Florin.';

  test("the recap says where the player was and what they meant to do, and the model knows of the break", async (context) => {
    const app = await afterThreeDays(context);
    expect(await app.api("GET", "/api/recap")).toEqual({
      welcome: "Welcome back! It's been 3 days.",
      recap: RECAP,
    });
    expect(await app.promptFor("Hello")).toContain("3 days");
    expect(await app.promptFor("Hello")).not.toContain("3 days");
    expect((await app.ask("Where was I?")).reply).toBe(RECAP);
  });

  test("it is spoken once, when a window can first be heard", async (context) => {
    const app = await afterThreeDays(context);
    const announce = vi.spyOn(app.companion.voice.conversation.stage, "announce").mockReturnValue(true);
    await app.api("PUT", "/api/config", { tts_provider: "embedded" });
    for (const window of [await app.socket(), await app.socket()]) {
      window.send({ type: "take_audio" });
      await window.until("state", ({ audio }) => audio === "here");
      await vi.waitFor(() => expect(announce).toHaveBeenCalled(), PATIENCE);
      await app.api("GET", "/api/recap");
    }
    expect(announce.mock.calls.map(([{ text }]) => text)).toEqual([
      `Welcome back! It's been 3 days. ${RECAP}`,
    ]);
  });
});
