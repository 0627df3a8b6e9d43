import { expect, test } from "vitest";
import { openRoom, QUESTION } from "./support/room.ts";

async function answered(reply, options) {
  const room = openRoom({ answer: () => reply, ...options });
  await room.ask(QUESTION);
  return room;
}

test("reasoning and cues are not spoken, shown or stored", async () => {
  const room = await answered([{ reasoning: "Hidden." }, "<think>Secret plan.</think>[A:wave]Go north."]);

  expect([room.window.heard(), room.window.shown, room.history()[1]]).toEqual(Array(3).fill("Go north."));
});

test("markup, stage directions, emoji, addresses and code are shown and not spoken", async () => {
  const reply = "*smiles* Go **north**. 🎉\n\nhttps://example.com/map\n\n```\ngive gold\n```\nGood luck.";
  const room = await answered(reply);

  expect(room.window.heard()).toMatch(/^Go north\..*Good luck\.$/);
  expect(room.window.heard()).not.toMatch(/smiles|\*|🎉|http|\/map|gold/);
  expect(room.history()[1]).toBe(reply);
});

test.each([
  ["code", "Type this in the console, all of it.\n```\nplayer.", "additem gold\n```", /player|additem/],
  ["an address", "It is on the wiki, near the top. See https://example.", "com/secret now.", /secret/],
  ["a stage direction", "Go north now, my good friend. *She nods.", " Then smiles.* Bye.", /nods|smiles/],
])(
  "a model that stalls after a full stop inside %s does not get it spoken",
  async (_, before, after, hidden) => {
    const room = await answered([before, 5_000, after]);

    expect(room.window.heard()).not.toBe("");
    expect(room.window.heard()).not.toMatch(hidden);
  },
);

test("shorthand and the player's list change what is said, and not what is stored", async () => {
  const reply = "Ciri has 50 HP.";
  const room = await answered(reply, { settings: { pronunciations: "Ciri = Siri" } });

  expect(room.window.heard()).toBe("Siri has 50 H P.");
  expect(room.history()[1]).toBe(reply);
});

const SPANISH = "Claro, el herrero está al norte. Sigue el río hasta el molino. Okay, good luck.";

test("a reply's language is detected once, and its voice is warmed and kept", async () => {
  const { synthesizer } = await answered(SPANISH, { languages: ["en", "es"] });

  expect(synthesizer.prepared).toEqual(["es"]);
  expect(new Set(synthesizer.calls.map(({ language }) => language))).toEqual(new Set(["es"]));
});

test("a language with no voice is shown, with one notice of why it is silent", async () => {
  const room = await answered(SPANISH);

  expect(room.window.chunks).toEqual([]);
  expect([room.window.shown, room.history()[1]]).toEqual([SPANISH, SPANISH]);
  expect(room.window.all("problem")).toMatchObject([
    { severity: "notice", detail: expect.stringContaining("Spanish") },
  ]);
});

test("a foreign greeting does not silence an English reply", async () => {
  const reply = "Hola! The key is behind the mill.";
  const room = await answered(reply);

  expect([room.window.heard(), room.window.problems]).toEqual([reply, []]);
});

test("an opening word that English shares does not decide the reply's language", async () => {
  const { synthesizer } = await answered("No, la llave está detrás del molino.", { languages: ["en", "es"] });

  expect(synthesizer.calls.at(-1)).toMatchObject({ text: expect.stringContaining("molino"), language: "es" });
});
