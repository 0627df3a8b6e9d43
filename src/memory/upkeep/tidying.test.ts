import { expect, test } from "vitest";
import { guessCategory } from "../facts/filing.ts";
import { normalise } from "../facts/wording.ts";
import { proposeEdits } from "./tidying.ts";

async function allowed(notes, edits) {
  const group = notes.map((content, at) => ({
    ...{ content, at, game: "flare", playthrough: 1 },
    ...{ identity: normalise(content), category: guessCategory(content, "session") },
  }));
  const thinker = { ask: async () => ({ merge: [], remove: [], reword: [], recategorise: [], ...edits }) };
  return (await proposeEdits(thinker, group, Date.UTC(2031, 2, 14, 12))).length;
}
const merge = (text) => ({ merge: [{ first: 1, second: 2, text }] });
const reword = (text) => ({ reword: [{ note: 1, text }] });

test.for([
  [["I like bows", "I like swords"], merge("I like bows and swords")],
  [["I beat the Ogre", "I finally beat the Ogre"], { remove: [2] }],
  [["I want to cross the marsh", "I crossed the marsh"], { remove: [1] }],
  [["I plan a raid on 2031-03-01"], { remove: [1] }],
  [["Well, um, I own a mill"], reword("I own a mill")],
])("a harmless edit is allowed: %j", async ([notes, edits]) => {
  expect(await allowed(notes, edits)).toBe(1);
});

test.for([
  [["I own a mill", "I beat the Ogre"], { remove: [1, 2] }],
  [["I own a mill", "I beat the Ogre"], merge("I own a mill and beat the Ogre")],
  [["I like bows", "I like swords"], merge("I like swords")],
  [["I like bows", "I like swords"], merge("I like bows, swords and axes")],
  [["I like bows", "I don't like swords"], merge("I don't like bows or swords")],
  [["I have a dog", "My sister has a dog"], merge("My sister has a dog")],
  [["I have a bow", "I sold the bow"], { remove: [1, 2] }],
  [["I am a mage", "I was a mage"], { remove: [1, 2] }],
  [["I beat the Ogre", "The Ogre beat me"], { remove: [1, 2] }],
  [["I want to cross the marsh", "I never crossed the marsh"], { remove: [1] }],
  [["I want to cross the marsh", "I failed to cross the marsh"], { remove: [1] }],
  [["I plan a raid on 2031-03-20"], { remove: [1] }],
  [["I have 120 arrows"], reword("I have 12 arrows")],
  [["I do not trust Jory"], reword("I trust Jory")],
  [["I hid the key under the stairs"], reword("I hid the key")],
  [["I beat the Ogre"], { recategorise: [{ note: 1, category: "boundaries" }] }],
])("a harmful edit is refused: %j %j", async ([notes, edits]) => {
  expect(await allowed(notes, edits)).toBe(0);
});

test("of two facts that say the same, one stays", async () => {
  expect(await allowed(["I own a mill", "I really own a mill"], { remove: [1, 2] })).toBe(1);
});
