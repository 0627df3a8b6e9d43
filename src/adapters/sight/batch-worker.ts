import { superviseWorker, type Worker } from "../process/supervise-worker.ts";
import { threadShare } from "../threads.ts";
import type { SightCalls, SightConfig } from "./engine.ts";

export const batchWorker = (label: string): Worker<SightCalls> =>
  superviseWorker<SightConfig, SightCalls>({
    label,
    entry: "batch",
    lowPriority: true,
    config: () => ({ threads: threadShare(2) }),
  });
