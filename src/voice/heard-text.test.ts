import { expect, test } from "vitest";
import { heardText } from "./heard-text.ts";

/** Each part is one chunk, at 100 ms a character. */
function heardOf(parts, ...played) {
  let end = 0;
  const chunks = parts.map((speech, index) => {
    end += speech.length;
    return { speech, end, durationMs: speech.length * 100, playedMs: played[index] };
  });
  return heardText(parts.join(""), chunks);
}

const REPLY = ["Go north.", " Don't cross the river."];

test.each([
  [[], ""],
  [[100], ""],
  [[500], "Go"],
  [[900], "Go north."],
  [[900, 450], "Go north."],
  [[900, 1_250], "Go north. Don't cross"],
  [[900, 2_300], "Go north. Don't cross the river."],
])("playing %j ms gives %j", (played, heard) => {
  expect(heardOf(REPLY, ...played)).toBe(heard);
});

test("punctuation alone is nothing heard", () => {
  expect(heardOf(["...", " Well."], 300)).toBe("");
});

test("text with no spaces is cut between its words", () => {
  expect(heardOf(["我们去北方"], 250)).toBe("我们");
});

test("an acknowledgement, which has no text, adds none", () => {
  const chunks = [
    { speech: "One moment.", end: 0, durationMs: 800, playedMs: 800 },
    { speech: "Done.", end: 5, durationMs: 500 },
  ];

  expect(heardText("Done.", chunks)).toBe("");
});
