import { expect, test } from "vitest";
import { createOpeningSpeller } from "./expected-opening.ts";

const TEXTS = [" Hello", " hello", ",", " Pitt", " P", "ip", " people", " where", " How", " Ok"];
const spell = createOpeningSpeller(TEXTS);

/** A decoder that gives these chances, step by step, and next to none to any other token. */
async function opening(phrase, ...chances) {
  const scoresOf = (chance = {}) => Float32Array.from(TEXTS, (text) => Math.log(chance[text] ?? 1e-9));
  const found = await spell(phrase, async () => scoresOf(chances.shift()), scoresOf(chances.shift()));
  return found?.tokens.map((token) => TEXTS[token]).join("");
}

test("a name that comes a close second is taken, with the recogniser's own capitals and commas", async () => {
  const said = [{ " Hello": 0.9, " hello": 0.1 }, { ",": 1 }, { " Pitt": 0.95, " P": 0.05 }, { ip: 1 }];
  expect(await opening("hello pip!", ...said)).toBe(" Hello, Pip");
});

test("okay may be spelt either way", async () => {
  expect(await opening("Okay Pip", { " Ok": 1 }, { " P": 0.1, " Pitt": 0.9 }, { ip: 1 })).toBe(" Ok Pip");
});

test("other words are left as they were said", async () => {
  expect(
    await opening("Hello Pip", { " Hello": 1 }, { " people": 1, " P": 1e-6 }, { ip: 1 }),
  ).toBeUndefined();
  expect(await opening("Hello Pip", { " How": 1 })).toBeUndefined();
});

test("a phrase that the vocabulary cannot spell is left to the sound-alike match", async () => {
  expect(await opening("Привет", { " Hello": 1 })).toBeUndefined();
});
