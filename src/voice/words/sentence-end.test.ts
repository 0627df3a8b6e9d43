import { expect, test } from "vitest";
import { endsInSentence } from "./sentence-end.ts";

test.each([
  "Let me check.",
  "Ready? ",
  "Go **north**.",
  'He said "run!"',
  "```\nx\n```\nThat's it.",
  "好的。",
])("%j ends in a sentence", (text) => {
  expect(endsInSentence(text)).toBe(true);
});

test.each([
  ...["Let me", "It deals 3.", "See https://example.", "See www.", "```\nplayer.", "Type `give it."],
  ...["*She nods.", "**Be careful.", "Go (not now.", "[The map.", "<code>\nrun."],
])("%j may still go on", (text) => {
  expect(endsInSentence(text)).toBe(false);
});
