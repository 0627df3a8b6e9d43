import { type Clock, systemClock } from "../../core/clock.ts";
import type { TextReader } from "../../core/sight.ts";
import { batchWorker } from "./batch-worker.ts";

export interface ManagedTextReader extends TextReader {
  close(): void;
}

/** After this long the worker's memory goes back to the game. */
const IDLE_MS = 3 * 60_000;

export function createTextReader(clock: Clock = systemClock): ManagedTextReader {
  const worker = batchWorker("text reading");
  let reading = 0;
  let closed = false;
  let cancelStop = () => {};

  return {
    async read(picture, signal) {
      cancelStop();
      closed = false;
      reading++;
      try {
        return await worker.call("read", picture, { signal });
      } finally {
        if (--reading === 0 && !closed) cancelStop = clock.after(IDLE_MS, worker.stop);
      }
    },
    close() {
      closed = true;
      cancelStop();
      worker.stop();
    },
  };
}
