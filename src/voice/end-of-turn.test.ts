import { expect, test } from "vitest";
import { FRAME_MS } from "../protocol/audio-frames.ts";
import { QUIET, stepEndOfTurn, tuningFor } from "./end-of-turn.ts";
import { turnVerdict } from "./turn-verdict.ts";

/** Plays `[probability, ms]` stretches, answering each pause with the verdict. Returns effects and their times. */
function play(stretches, verdict, tuning = tuningFor(0.5, 1)) {
  let state = QUIET;
  let nowMs = 0;
  const seen = [];
  function step(signal) {
    const [next, effects] = stepEndOfTurn(state, signal, nowMs, tuning);
    state = next;
    for (const effect of effects) {
      seen.push({ ...effect, atMs: nowMs });
      if (effect.type === "analyse" && verdict) step({ type: "verdict", endMs: effect.endMs, verdict });
    }
  }
  for (const [speech, ms] of stretches) {
    for (let played = 0; played < ms; played += FRAME_MS) {
      nowMs += FRAME_MS;
      step({ type: "frame", speech });
    }
  }
  return { step, seen, types: () => seen.map(({ type }) => type) };
}

const WORDS = [0.9, 960];
const waitAfter = (verdict, tuning) => play([WORDS, [0, 8_000]], verdict, tuning).seen.at(-1).atMs - WORDS[1];

test("a finished question is answered within 300 ms, and an unfinished one is given two seconds", () => {
  expect(waitAfter("finished")).toBeLessThan(300);
  expect(waitAfter("unfinished")).toBeGreaterThanOrEqual(2_000);
});

test.for(["likely", "unsure", "unfinished"])(
  "a 600 ms hesitation does not end a turn that is %s",
  (verdict) => {
    const { types } = play([WORDS, [0, 600], WORDS, [0, 3_000]], verdict);
    expect(types()).toEqual(["start", "analyse", "resume", "analyse", "commit"]);
  },
);

test("patience stretches every wait", () => {
  expect(waitAfter("unfinished", tuningFor(0.5, 2))).toBeGreaterThanOrEqual(4_000);
});

test("one loud frame is no speech, and does not end a pause either", () => {
  expect(
    play(
      [
        [1, FRAME_MS],
        [0, 2_000],
      ],
      "finished",
    ).types(),
  ).toEqual([]);
  expect(play([WORDS, [0, 320], [1, FRAME_MS], [0, 3_000]], "unsure").types()).toEqual([
    "start",
    "analyse",
    "commit",
  ]);
});

test("a soft voice starts a turn only at a high sensitivity", () => {
  expect(play([[0.3, 960]], "finished").types()).toEqual([]);
  expect(play([[0.3, 960]], "finished", tuningFor(1, 1)).types()).toEqual(["start"]);
});

test("no turn ends before its verdict, and a verdict on an earlier pause is ignored", () => {
  const { step, seen, types } = play([WORDS, [0, 320], WORDS, [0, 5_000]], undefined);
  const [earlier, latest] = seen.filter(({ type }) => type === "analyse");
  step({ type: "verdict", endMs: earlier.endMs, verdict: "finished" });
  expect(types()).not.toContain("commit");
  step({ type: "verdict", endMs: latest.endMs, verdict: "finished" });
  expect(types().at(-1)).toBe("commit");
});

test("sound with no words in it is discarded", () => {
  expect(
    play([WORDS, [0, 1_000]], "no_words")
      .types()
      .at(-1),
  ).toBe("discard");
});

test("with the talk key held no pause ends the turn, and letting go ends it at once", () => {
  const { step, types } = play([WORDS, [0, 9_000]], "finished", tuningFor(0.5, Number.POSITIVE_INFINITY));
  expect(types()).not.toContain("commit");
  step({ type: "release" });
  expect(types().at(-1)).toBe("commit");
});

test("a monologue is taken a minute at a time", () => {
  expect(play([[0.9, 61_000]], "unfinished").types()).toEqual(["start", "analyse", "commit", "start"]);
});

test.for([
  ["finished", undefined, "finished"],
  ["finished", 0.8, "finished"],
  ["finished", 0.1, "likely"],
  ["unsure", undefined, "likely"],
  ["unsure", 0.99, "finished"],
  ["unsure", 0.8, "likely"],
  ["unsure", 0.1, "unsure"],
  ["unfinished", 0.99, "unfinished"],
])("words that read %s, with a tone of %s, are %s", ([words, tone, verdict]) => {
  expect(turnVerdict(words, tone)).toBe(verdict);
});
