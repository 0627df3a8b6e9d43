import { availableParallelism } from "node:os";

/** Half of the cores, so that the game keeps the rest, but two where there are two: one is too slow to talk. */
export const threadShare = (most: number, cores = availableParallelism()): number =>
  Math.min(most, cores, Math.max(2, Math.floor(cores / 2)));
