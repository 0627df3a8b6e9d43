import { expect, test } from "vitest";
import { factToRemember } from "./remember-phrase.ts";

test.for([
  ["Remember that my favourite weapon is the longbow.", "my favourite weapon is the longbow"],
  ["hey pip, please remember I play on hard", "I play on hard"],
  ["Can you remember that I hate spiders?", "I hate spiders"],
  ["Remember that my dog is called Buddy.", "my dog is called Buddy"],
  ["Remember that the last boss is too hard for me", "the last boss is too hard for me"],
  ["Remember that I like bows, buddy, please!", "I like bows"],
  ["Remember Malenia is weak to frost. Thanks.", "Malenia is weak to frost"],
  ["Remember my brother plays healer", "my brother plays healer"],
  ["Remember: safe code 0451", "safe code 0451"],
  ["Remember, that I’m left-handed", "I'm left-handed"],
  ["Don't forget that the gate needs a  blue key", "the gate needs a blue key"],
  ["Remember that my name is Željko 测试.", "my name is Željko 测试"],
  ["Remember that 我的猫叫小白", "我的猫叫小白"],
  ["Remember that the password is please", "the password is please"],
  ["Remember to never mention my ex", "never mention my ex"],
  ["Remember not to call me sir.", "never call me sir"],
])("%s", ([words, fact]) => {
  expect(factToRemember(words)).toBe(fact);
});

test.for([
  "Can you remember my name?",
  "Could you remember my favourite weapon",
  "Can you remember that boss?",
  "Can you remember what my name is?",
  "Do you remember my favourite weapon?",
  "Remember that boss",
  "Remember when we were lost in the swamp",
  "Remember the time we fell off the bridge.",
  "Remember to buy the potion that is on sale",
  "Remember that I like bows. Which one is best?",
  "Remember that.",
  "I remember that my sword broke.",
])("no fact: %s", (words) => {
  expect(factToRemember(words)).toBeUndefined();
});
