import { expect, test } from "vitest";
import { manualClock } from "../../test/fakes/manual-clock.ts";
import { Wakefulness } from "./wakefulness.ts";

function inMode(handsfree_mode) {
  const clock = manualClock();
  const changes = [];
  const wakefulness = new Wakefulness(
    clock,
    () => ({ handsfree_mode, follow_up_seconds: 8 }),
    (awake, chime) => changes.push(`${awake ? "wake" : "sleep"}${chime ? "" : " quietly"}`),
  );
  return { clock, changes, wakefulness };
}

test("hands-free starts awake and stays so", async () => {
  const { clock, wakefulness } = inMode("handsfree");
  wakefulness.renew();
  await clock.advance(3_600_000);

  expect(wakefulness.awake).toBe(true);
});

test.each(["wake_word", "single_command"])(
  "%s starts asleep, and sleeps again after its window",
  async (mode) => {
    const { clock, changes, wakefulness } = inMode(mode);
    expect(wakefulness.awake).toBe(false);
    wakefulness.call();
    await clock.advance(7_999);
    expect(changes).toEqual(["wake"]);

    await clock.advance(1);
    expect(changes).toEqual(["wake", "sleep"]);
  },
);

test("talk holds the window open while it lasts, but does not renew it", async () => {
  const { clock, wakefulness } = inMode("wake_word");
  wakefulness.call();
  wakefulness.setIdle(false);
  await clock.advance(20_000);
  expect(wakefulness.awake).toBe(true);

  wakefulness.setIdle(true);
  await clock.advance(0);
  expect(wakefulness.awake).toBe(false);
});

test("a renewed window starts when it is quiet again", async () => {
  const { clock, changes, wakefulness } = inMode("wake_word");
  wakefulness.setIdle(false);
  wakefulness.set(true, { quietly: true });
  await clock.advance(20_000);
  wakefulness.setIdle(true);
  await clock.advance(7_999);

  expect(changes).toEqual(["wake quietly"]);
});

test("a call chimes even when awake, and claims the next words only", () => {
  const { changes, wakefulness } = inMode("handsfree");
  expect(wakefulness.called).toBe(false);
  wakefulness.call();
  expect([changes, wakefulness.called]).toEqual([["wake"], true]);

  wakefulness.answered();
  expect(wakefulness.called).toBe(false);
});

test("a closed microphone never chimes", async () => {
  const { clock, changes, wakefulness } = inMode("wake_word");
  wakefulness.call();
  wakefulness.close();
  await clock.advance(60_000);

  expect(changes).toEqual(["wake"]);
});
