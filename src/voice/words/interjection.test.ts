import { expect, test } from "vitest";
import { isFiller, isOnlyStop, judgeInterjection } from "./interjection.ts";

test.each([
  ...["", " ... ", "Um,", "Uhh, erm", "Hmm.", "Mm-hm.", "Mhm", "Uh-huh.", "Ah! Oh.", "Ha ha ha!", "Hehe"],
  ...["[BLANK_AUDIO]", "(coughs) um", "*laughs*", "♪"],
])("%j is filler", (transcript) => {
  expect(isFiller(transcript)).toBe(true);
});

test.each(["Thank you.", "Yes", "No.", "Okay.", "Um, help", "He", "Hi", "Ham", "42", "はい"])(
  "%j is a turn",
  (transcript) => {
    expect(isFiller(transcript)).toBe(false);
  },
);

const OURS = "The blacksmith is north of the square. You should stop at the inn and wait for nightfall.";

test.each([
  ["Stop!", "stop"],
  ["Wait, where is the key?", "stop"],
  ["Hold on.", "stop"],
  ["Oh, shut up", "stop"],
  ["Be quiet", "stop"],
  ["Quiet, please.", "stop"],
  ["Shh.", "stop"],
  ["north of stop the square", "stop"],
  ["should stop at the inn, stop!", "stop"],
  ["You should stop at the inn", "echo"],
  ["and wait for night fall", "echo"],
  ["The black Smith is north of this square", "echo"],
  ["Square.", "echo"],
  ["", "backchannel"],
  ["Mm-hm.", "backchannel"],
  ["Yeah, okay.", "backchannel"],
  ["Oh, I see. Right.", "backchannel"],
  ["No.", "words"],
  ["Which blacksmith?", "words"],
  ["Okay, but where is the square?", "words"],
  ["Is that enough gold?", "words"],
  ["It's unstoppable", "words"],
])("%j over our voice is %s", (transcript, verdict) => {
  expect(judgeInterjection(transcript, OURS)).toBe(verdict);
});

test.each([
  ...["Stop.", "Okay, stop, please.", "Wait, wait!", "Hold on a second", "Can you stop talking?"],
  ...["Um, be quiet", "That's enough, thanks.", "Never mind."],
])("%j asks only for silence", (transcript) => {
  expect(isOnlyStop(transcript)).toBe(true);
});

test.each(["Wait, where is the key?", "Stop listening.", "Stop the music", "Don't stop", "Okay.", ""])(
  "%j is no bare stop",
  (transcript) => {
    expect(isOnlyStop(transcript)).toBe(false);
  },
);
