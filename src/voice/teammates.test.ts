import { expect, test } from "vitest";
import { isForTeammates } from "./teammates.ts";

test.each([
  ...["Guys, push left!", "Okay team, let's go.", "Nice one, boys.", "Are you guys ready?", "Let's go guys"],
  ...[
    "Mom, I'm busy!",
    "Cover me!",
    "Cover me, I'm reloading.",
    "I need healing.",
    "Rush B!",
    "Let's push mid now.",
  ],
  ...["Fall back!", "Group up on me.", "Sniper on the roof.", "He's one shot!", "Behind you!"],
])("%j is for teammates", (words) => {
  expect(isForTeammates(words)).toBe(true);
});

test.each([
  ...[
    "Where is the blacksmith?",
    "How do I beat these guys",
    "I hate the shield guys.",
    "Who are the bad guys?",
  ],
  ...["Tell me about Fall Guys.", "How do I beat shield guys"],
  ...["Team composition for this raid?", "Can you heal me?", "Where do I find honey", "Thank you."],
  ...[
    "Reloading is so slow in this game.",
    "Planting wheat takes how long",
    "Push a block onto the switch, right",
  ],
  ...["Heal mechanics, explain them.", "Rotate a building, how do I do that", "One down, what is next"],
])("%j is left to the model", (words) => {
  expect(isForTeammates(words)).toBe(false);
});
