import { expect, onTestFinished, test, vi } from "vitest";
import { superviseWorker } from "./supervise-worker.ts";

function toyWorker(options) {
  const state = { config: "first" };
  const entry = "../../test/server/toy-worker";
  const worker = superviseWorker({ label: "toy", entry, config: () => state.config, ...options });
  onTestFinished(worker.stop);
  return { worker, state };
}

const expectEnded = (pid) =>
  vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), { timeout: 45_000 });

test("a worker killed in the middle of a call fails that call, and is back for the next", async () => {
  const { worker } = toyWorker();
  const first = await worker.call("pid");
  await expect(worker.call("work", null, { onEvent: (pid) => process.kill(pid, "SIGKILL") })).rejects.toThrow(
    /toy process stopped.*try again/,
  );
  expect(await worker.call("pid")).not.toBe(first);
});

test("an abort reaches the worker, which goes on to the next call", async () => {
  const { worker } = toyWorker();
  const first = await worker.call("pid");
  const stop = new AbortController();
  const work = worker.call("work", null, { signal: stop.signal, onEvent: () => stop.abort("enough") });
  await expect(work).rejects.toBe("enough");
  expect(await worker.call("pid")).toBe(first);
});

test("a worker that falls silent is given up on", async () => {
  await expect(toyWorker({ stallMs: 200 }).worker.call("work")).rejects.toThrow(/no longer answered/);
});

test("a new configuration replaces the process, one that cannot load says why, and stopping ends it", async () => {
  const { worker, state } = toyWorker();
  const first = await worker.call("pid");
  state.config = "broken";
  await expect(worker.call("pid")).rejects.toThrow(/could not be loaded \(the file is cut short\)/);
  await expectEnded(first);
  state.config = "mended";
  const second = await worker.call("pid");
  worker.stop();
  await expectEnded(second);
});
