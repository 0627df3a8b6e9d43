import { expect, test } from "vitest";
import { fakeSettings } from "../../test/fakes/settings.ts";
import { attend } from "./attention.ts";
import { voiceSettings } from "./settings.ts";

const settings = (values) => fakeSettings(voiceSettings, values).current;
const request = (words, addressed, trimmed = false) => ({ type: "request", words, addressed, trimmed });

test.each([
  ["Where is the key?", { type: "asleep" }],
  ["Go to sleep.", { type: "asleep" }],
  ["Hey, buddy.", { type: "wake" }],
  ["Hey Buddy, um...", { type: "wake" }],
  ["Hey Buddy, where is the key?", request("where is the key?", true)],
  ["Okay, hey buddy. Where is it?", request("Where is it?", true)],
  ["Nice shot, Dave. Hey Buddy, where is it?", request("where is it?", true, true)],
  ["Hey Buddy, go to sleep.", { type: "sleep" }],
])("asleep, %j", (text, attention) => {
  expect(attend(text, false, settings())).toEqual(attention);
});

test.each([
  ["Where is the key?", request("Where is the key?", false)],
  ["Hey Buddy, where is the key?", request("where is the key?", true)],
  ["Go to sleep.", { type: "sleep" }],
  ["Okay, you can go to sleep now.", { type: "sleep" }],
  ["That was fun. Now go to sleep!", { type: "sleep" }],
  ["How do I go to sleep?", request("How do I go to sleep?", false)],
  ["Go to sleep in which bed?", request("Go to sleep in which bed?", false)],
])("awake, %j", (text, attention) => {
  expect(attend(text, true, settings())).toEqual(attention);
});

test("awake, the wake phrase in mid-sentence is just a word", () => {
  const text = "Where is the computer terminal?";

  expect(attend(text, true, settings({ wake_word_phrase: "Computer" }))).toEqual(request(text, false));
});

test("a sleep phrase with the wake phrase in it sleeps, and never wakes", () => {
  const named = settings({ wake_word_phrase: "Navigator", sleep_word_phrase: "Goodnight Navigator" });

  expect(attend("Goodnight, navigator.", true, named).type).toBe("sleep");
  expect(attend("Goodnight, navigator.", false, named).type).toBe("asleep");
});

test("the sleep phrase can be switched off", () => {
  expect(attend("Go to sleep.", true, settings({ sleep_word_enabled: false })).type).toBe("request");
});
