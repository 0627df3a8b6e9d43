import { expect, test } from "vitest";
import { createTalkGate } from "./talk-gate.ts";

/** Each character is a frame, numbered from 0: `#` while the key is down. */
function run(pattern) {
  const sent = [];
  const gate = createTalkGate({
    talk: (pressed) => sent.push(pressed ? "pressed" : "released"),
    frame: (frame) => sent.push(frame),
  });
  for (const [index, mark] of [...pattern].entries()) gate.push(index, mark === "#");
  return { gate, sent };
}

const frames = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

test("nothing is sent until the key goes down", () => {
  expect(run("....................").sent).toEqual([]);
});

test("a hold sends the moments before and after it, inside the press and release", () => {
  expect(run("............###..........").sent).toEqual(["pressed", ...frames(3, 18), "released"]);
});

test("a key that bounces makes one turn", () => {
  expect(run("##..##......").sent).toEqual(["pressed", ...frames(0, 9), "released"]);
});

test("no frame is sent in two turns", () => {
  const expected = ["pressed", ...frames(0, 4), "released", "pressed", ...frames(5, 11), "released"];
  expect(run("#......#.....").sent).toEqual(expected);
});

test("losing the microphone during a hold ends the turn once", () => {
  const { gate, sent } = run("##");
  gate.reset();
  gate.reset();
  expect(sent).toEqual(["pressed", 0, 1, "released"]);
});
