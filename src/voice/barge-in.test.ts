import { expect, test } from "vitest";
import { CLEAR, stepBargeIn } from "./barge-in.ts";

function actionsAfter(events) {
  let state = CLEAR;
  return events.flatMap((event) => {
    const [next, actions] = stepBargeIn(state, event);
    state = next;
    return actions;
  });
}

const SOUND = { type: "sound", audible: true };
const lasts = (forMs) => ({ type: "sound_lasts", forMs });
const [WORDS, NO_WORDS] = [{ type: "words" }, { type: "no_words" }];

test.each([
  ["a click ducks and resumes", [SOUND, lasts(64), NO_WORDS], ["duck", "resume"]],
  ["a longer sound pauses, once", [SOUND, lasts(450), lasts(900), NO_WORDS], ["duck", "pause", "resume"]],
  ["words stop it for good", [SOUND, lasts(450), WORDS, NO_WORDS], ["duck", "pause", "stop"]],
  ["a reply that has not begun is held at once", [{ ...SOUND, audible: false }], ["pause"]],
  ["a second sound does not lift a pause", [SOUND, lasts(450), SOUND], ["duck", "pause"]],
  ["a sound that was given up on cannot pause again", [SOUND, NO_WORDS, lasts(9_000)], ["duck", "resume"]],
  ["words still stop a reply that has resumed", [SOUND, NO_WORDS, WORDS], ["duck", "resume", "stop"]],
])("%s", (_, events, actions) => {
  expect(actionsAfter(events)).toEqual(actions);
});
