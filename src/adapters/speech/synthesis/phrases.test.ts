import { expect, test } from "vitest";
import { clausesOf, phrasesOf } from "./phrases.ts";

test.for([
  ["Wait, really?! Go.", ["Wait,", "really?", "Go."]],
  ["It costs 1,200 or 3.5 at 10:30", ["It costs 1,200 or 3.5 at 10:30"]],
  ["Ask Mr. Lee about H.P. potions.", ["Ask Mr Lee about H.P potions."]],
  ['She said "run." Then—nothing…', ['She said "run.', "Then,", "nothing."]],
  ["Take it (the key) now", ["Take it,", "the key,", "now"]],
  ["It’s a café 😀 你好", ["It's a café"]],
  ["... --- * 😀", []],
])("clauses of %s", ([text, expected]) => {
  expect(clausesOf(text).map(({ words, mark }) => words + mark)).toEqual(expected);
});

test("a sentence is spoken in one piece", () => {
  expect(phrasesOf(clausesOf("One, two. Three"))).toEqual(["One, two.", "Three"]);
});

test.for(["word ".repeat(400), "a few words, ".repeat(90), "x".repeat(2_000)])(
  "over-long text is split and none of it is lost (%#)",
  (text) => {
    const phrases = phrasesOf(clausesOf(text));
    expect(Math.max(...phrases.map(({ length }) => length))).toBeLessThanOrEqual(300);
    expect(phrases.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
  },
);
