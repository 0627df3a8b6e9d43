import { expect, test } from "vitest";
import { isGrounded } from "./grounding.ts";
import { statementsIn } from "./statements.ts";

test.for([
  "Where is the mill?",
  "how do i get across",
  "hey, is there a shop here",
  "Thanks a lot! Good night.",
  "Tell me about ogres.",
  "Maybe I should sell it.",
  "I'm so tired.",
  "铁匠在哪里？",
  "",
])("nothing to keep: %j", (words) => expect(statementsIn(words)).toEqual([]));

test.for([
  ["I own a mill. Is that good?", "I own a mill."],
  ["I'm level 9, where should I go?", "I'm level 9."],
  ["When I was ten we moved to Cork", "When I was ten we moved to Cork"],
  ["Will is my brother", "Will is my brother"],
  ["我打败了食人魔。", "我打败了食人魔。"],
])("a statement is kept: %j", ([words, kept]) => expect(statementsIn(words)).toEqual([kept]));

test.for([
  ["I am level 12", "im level twelve now", true],
  ["I have 1200 gold", "I've got 1,200 gold", true],
  ["我打败了食人魔", "我终于打败了食人魔。", true],
  ["我喜欢钢琴", "我终于打败了食人魔。", false],
  ["I met Margot", "I met Margit", false],
])("%j from %j is grounded: %j", ([claim, source, grounded]) =>
  expect(isGrounded(claim, source, 0.65)).toBe(grounded),
);
