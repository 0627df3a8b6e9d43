import { expect, test } from "vitest";
import { manualClock } from "../../test/fakes/manual-clock.ts";
import { fakeSynthesizer } from "../../test/scenarios/support/engines.ts";
import { Stopwatch } from "../core/stopwatch.ts";
import { Narration } from "./narration.ts";

const TEXT = "Go north. Cross the river. Is that clear?";

async function narrating(text, { draft = false } = {}) {
  const clock = manualClock();
  const controller = new AbortController();
  const synthesizer = fakeSynthesizer(clock);
  const [frames, orders, reasons] = [[], [], []];
  const narration = new Narration({
    ...{ id: 1, clock, synthesizer, signal: controller.signal, stopwatch: new Stopwatch(clock) },
    speaker: { play: (frame) => frames.push(frame), control: (_, action) => orders.push(action) },
    settings: () => ({ pronunciations: "", narration_speed: 1 }),
    onProgress() {},
    onSilenced: (reason) => reasons.push(reason.code),
  });
  if (!draft) narration.commit();
  narration.push(text);
  await clock.advance(1_000);
  return { clock, narration, synthesizer, frames, orders, reasons, cancel: () => controller.abort() };
}

test("chunks play in order, and it is over only when the last has been heard", async () => {
  const { clock, narration, frames } = await narrating(TEXT);
  let over = false;
  void narration.finish().then(() => {
    over = true;
  });
  await clock.advance(1_000);
  expect(frames.map(({ chunk, samples }) => `${chunk} ${samples.text}`)).toEqual([
    "0 Go north.",
    "1 Cross the river.",
    "2 Is that clear?",
  ]);
  narration.played(2, 0, false);
  await clock.advance(0);
  expect([over, narration.asking, narration.heard]).toEqual([false, true, "Go north. Cross the river."]);

  narration.played(2, 700, true);
  await clock.advance(0);
  expect([over, narration.heard]).toEqual([true, TEXT]);
});

test("a draft is synthesised, and played only after its commit", async () => {
  const { narration, synthesizer, frames } = await narrating("Go north. Then", { draft: true });
  expect([synthesizer.calls.length, frames.length]).toEqual([1, 0]);

  narration.commit();
  expect(frames).toHaveLength(1);
});

test("a discarded draft sends the window nothing, not even a stop", async () => {
  const { frames, orders, cancel } = await narrating(TEXT, { draft: true });
  cancel();

  expect([frames, orders]).toEqual([[], []]);
});

test("synthesis keeps only a little ahead of playback", async () => {
  const { clock, narration, frames } = await narrating("This sentence takes two seconds to say. ".repeat(20));
  const ahead = frames.length;
  expect(ahead).toBeLessThan(6);

  narration.played(ahead - 1, 0, true);
  await clock.advance(1_000);
  expect(frames.length).toBeGreaterThan(ahead);
});

test("chunks made during a pause wait for its end, and a pause is no stall", async () => {
  const { clock, narration, frames, reasons } = await narrating("Go north. Then");
  narration.control("pause");
  narration.push(" turn left.");
  narration.flush();
  await clock.advance(60_000);
  expect([frames.length, reasons]).toEqual([1, []]);

  narration.control("resume");
  expect(frames).toHaveLength(2);
});

test("what was heard stays heard when a resumed chunk starts further back", async () => {
  const { narration } = await narrating("Go north now. Then");
  narration.played(0, 450, false);
  narration.played(0, 50, false);

  expect(narration.heard).toBe("Go north");
});

test("after a cancel, unsynthesised text and late reports do not count as heard", async () => {
  const { clock, narration, frames, orders, cancel } = await narrating("Go north. Then");
  narration.played(0, 450, true);
  cancel();
  await narration.finish();
  await clock.advance(1_000);
  narration.played(1, 200, true);

  expect([narration.heard, frames.length, orders]).toEqual(["Go north.", 1, ["stop"]]);
});

test("a report of a chunk that does not exist is ignored", async () => {
  const { narration } = await narrating(TEXT);
  narration.played(99, 0, true);

  expect([narration.audible, narration.heard]).toEqual([false, ""]);
});

test("with no report from the window, it gives up and counts the text as shown", async () => {
  const { clock, narration, orders, reasons } = await narrating(TEXT);
  await clock.advance(60_000);

  expect([reasons, orders, narration.heard]).toEqual([["playback_stalled"], ["stop"], TEXT]);
});
