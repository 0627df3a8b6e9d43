import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { unlessAborted } from "../core/abort.ts";
import { systemClock } from "../core/clock.ts";
import { createScheduler } from "./scheduler.ts";

let scheduler;
let errors;
beforeEach(() => {
  vi.useFakeTimers();
  errors = [];
  scheduler = createScheduler(systemClock, (error) => errors.push(error));
});
afterEach(() => void vi.useRealTimers());

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const jobOf = (ms) => vi.fn((signal) => unlessAborted(new Promise((done) => setTimeout(done, ms)), signal));

test("jobs run one at a time, the least patient first", async () => {
  const [title, warm] = [jobOf(10), jobOf(5_000)];
  scheduler.whenIdle("title", 1_000, title);
  scheduler.whenIdle("warm", 0, warm);
  await pass(4_000);
  expect([warm.mock.calls.length, title.mock.calls.length]).toEqual([1, 0]);
  await pass(4_000);
  expect(title).toHaveBeenCalledOnce();
});

test("the player aborts a job, which runs again only when every reservation is back", async () => {
  const job = jobOf(100);
  scheduler.whenIdle("title", 0, job);
  await pass(50);
  const [first, second] = [scheduler.reserve(), scheduler.reserve()];
  expect(job.mock.calls[0][0].aborted).toBe(true);
  first();
  first();
  await pass(1_000);
  expect(job).toHaveBeenCalledOnce();
  second();
  await pass(1_000);
  expect(job).toHaveBeenCalledTimes(2);
  expect(errors).toEqual([]);
});

test("other jobs do not restart a long wait, and the player does", async () => {
  const tidy = jobOf(1);
  scheduler.whenIdle("tidy", 1_000, tidy);
  await pass(900);
  scheduler.reserve()();
  for (const _ of [1, 2, 3]) {
    scheduler.whenIdle("warm", 0, jobOf(1));
    await pass(300);
  }
  expect(tidy).not.toHaveBeenCalled();
  await pass(200);
  expect(tidy).toHaveBeenCalledOnce();
});

test("a waiting job gives way to a later one of its key", async () => {
  const [old, latest] = [jobOf(1), jobOf(1)];
  scheduler.whenIdle("warm", 10, old);
  scheduler.whenIdle("warm", 10, latest);
  await pass(100);
  expect([old.mock.calls.length, latest.mock.calls.length]).toEqual([0, 1]);
});

test("a job that fails is reported once and holds nothing up", async () => {
  const next = jobOf(1);
  scheduler.whenIdle("broken", 0, () => Promise.reject("broke"));
  scheduler.whenIdle("next", 1, next);
  await pass(100);
  expect(errors).toEqual(["broke"]);
  expect(next).toHaveBeenCalledOnce();
});

test("nothing runs after closing", async () => {
  const job = jobOf(1);
  scheduler.close();
  scheduler.whenIdle("warm", 0, job);
  await pass(100);
  expect(job).not.toHaveBeenCalled();
});
