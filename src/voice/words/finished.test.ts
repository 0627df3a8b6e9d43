import { expect, test } from "vitest";
import { readsFinished } from "./finished.ts";

test.each([
  "Where do I find the blacksmith?",
  "how do I beat this boss",
  "What is this for?",
  "Where am I?",
  "Yes, I do.",
  "Turn it up.",
  "What should I do?",
  "Who should I talk to?",
  "What's going on?",
  "What do I need?",
  "How much gold do I have?",
  "Do you know where the key is?",
  "What does this potion do?",
  "Which one is the best?",
  "What time is it?",
  "Who are you?",
  "What do you think?",
  "How does it work?",
  "Remember that I play an archer.",
  "I just died to that spider again.",
  "I think so.",
  "Thank you,",
  "No.",
  "Okay.",
  "Um, what is my quest?",
  "That was close. Where next?",
  "钥匙在哪里？",
])("%j is finished", (transcript) => {
  expect(readsFinished(transcript)).toBe("finished");
});

test.each([
  "Where do I find the?",
  "Where do I find the, um...",
  "Where do I find?",
  "Where do I",
  "Can you tell me?",
  "Can you tell me how to.",
  "Tell me a joke about.",
  "I went to the cave and.",
  "Why does my?",
  "What is the best?",
  "What is?",
  "What am I supposed to do with?",
  "Do you know where the key?",
  "I was wondering.",
  "I need to.",
  "The dragon was.",
  "Remember that,",
  "How much gold,",
  "So,",
  "Where is the smith, uh",
  "I opened the chest...",
  "That was close. Now I",
])("%j is unfinished", (transcript) => {
  expect(readsFinished(transcript)).toBe("unfinished");
});

test.each([
  "",
  "The red one.",
  "If I open this chest,",
  "When I get to the castle.",
  "What does this potion?",
  "I found a strange map under the bridge,",
])("%j could be either", (transcript) => {
  expect(readsFinished(transcript)).toBe("unsure");
});
