import { expect, test } from "vitest";
import { findPhrase } from "./phrase.ts";

test.each([
  ["Hey, buddy,", "Hey Buddy"],
  ["Hay body", "Hey Buddy"],
  ["heybuddy", "  HEY,  buddy! "],
  ["Hey Pep", "hey pip"],
  ["A pip, where is the key?", "hey pip"],
  ["Jervis.", "jarvis"],
  ["Okay, Tagalong.", "ok tag along"],
  ["O.K. tag-along", "okay tagalong"],
  ["Okay, take along. Where is the key?", "ok tagalong"],
  ["Okay, tab along, where is the key?", "okay tagalong"],
  ["Wake up, Lunar.", "wake up luna"],
  ["Com puter", "computer"],
  ["Are two, D. two?", "R2D2"],
  ["Agent forty-seven", "agent 47"],
  ["Unit 7, report", "unit seven"],
  ["Hey Zoe", "Hey Zoë"],
  ["Привет, Алиса!", "привет алиса"],
  ["Привет, Олиса!", "привет алиса"],
  ["你好小爱，现在几点", "你好，小爱"],
  ["ねえ、ぴっぷ", "ねえピップ"],
  ["नमस्ते दोस्त", "नमस्ते दोस्त"],
])("%j calls %j", (transcript, phrase) => {
  expect(findPhrase(transcript, phrase)).toBeDefined();
});

test.each([
  ["Everybody, get down!", "hey buddy"],
  ["Anybody?", "hey buddy"],
  ["He bought it.", "hey buddy"],
  ["I found a body in the cellar", "hey buddy"],
  ["I have a buddy who plays this", "hey buddy"],
  ["Hey, Bobby, cover me.", "hey buddy"],
  ["Hey, Bob.", "hey pip"],
  ["Happy.", "hey pip"],
  ["Compute.", "computer"],
  ["Commuter.", "computer"],
  ["The competitor won", "computer"],
  ["Go to sheep pen", "go to sleep"],
  ["I never got to sleep", "go to sleep"],
  ["Pop.", "pip"],
  ["The pipeline", "pip"],
  ["Never.", "nova"],
  ["Service.", "jarvis"],
  ["你好小王", "你好小爱"],
  ["Привет, Лариса", "привет алиса"],
  ["", "computer"],
  ["Anything at all", " ?! "],
])("%j does not call %j", (transcript, phrase) => {
  expect(findPhrase(transcript, phrase)).toBeUndefined();
});

test("the words around the phrase keep their spelling", () => {
  expect(findPhrase("Um, hey, Buddy... — where's Željko's key?", "hey buddy")).toEqual({
    before: "Um,",
    after: "where's Željko's key?",
  });
  expect(findPhrase("Computer.", "computer")).toEqual({ before: "", after: "" });
});

test("a phrase that comes again belongs to the request", () => {
  expect(findPhrase("Computer, is my computer slow?", "computer")?.after).toBe("is my computer slow?");
});
