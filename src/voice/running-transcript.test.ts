import { expect, test } from "vitest";
import { FRAME_MS, FRAME_SAMPLES } from "../protocol/audio-frames.ts";
import { RunningTranscript } from "./running-transcript.ts";
import { Tape } from "./tape.ts";

/** Each word is a run of frames that hold its number, and the recogniser reads the numbers back. */
function speaker() {
  const tape = new Tape();
  const heardMs = [];
  async function transcribe(samples) {
    heardMs.push((samples.length / FRAME_SAMPLES) * FRAME_MS);
    return `${[...new Set(samples)].map((word) => `w${word}`).join(" ")}.`;
  }
  const transcript = new RunningTranscript(tape, { transcribe }, 0);
  function say(word, ms) {
    for (let said = 0; said < ms; said += FRAME_MS)
      tape.append(new Float32Array(FRAME_SAMPLES).fill(word), 0);
    return transcript.atPause(new AbortController().signal);
  }
  return { say, heardMs };
}

test("a short stretch is heard again with what follows it", async () => {
  const { say } = speaker();
  await say(1, 960);
  expect(await say(2, 960)).toBe("w1 w2.");
});

test("the end of a long speech waits only for its last stretch, and no word is lost or doubled", async () => {
  const { say, heardMs } = speaker();
  await say(1, 6_400);
  expect(await say(2, 960)).toMatch(/^w1\.? w2\.$/);
  expect(heardMs).toEqual([6_400, 960]);
});
