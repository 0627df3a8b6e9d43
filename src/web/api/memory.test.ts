import { QueryObserver } from "@tanstack/react-query";
import { expect, onTestFinished, test, vi } from "vitest";
import { followMemory } from "./memory.ts";
import { queryClient } from "./queries.ts";

test("a burst of changes is read at its start and after its end, and no oftener", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let stored = 0;
  const queryFn = vi.fn(async () => stored);
  const view = new QueryObserver(queryClient, { queryKey: ["memory", "facts"], queryFn, initialData: 0 });
  onTestFinished(view.subscribe(() => {}));

  while (stored < 1_000) {
    stored++;
    void followMemory();
  }
  await vi.advanceTimersByTimeAsync(10_000);
  expect([queryFn.mock.calls.length, view.getCurrentResult().data]).toEqual([2, 1_000]);
});
