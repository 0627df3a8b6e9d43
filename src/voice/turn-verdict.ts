import type { Verdict } from "./end-of-turn.ts";
import { readsFinished } from "./words/finished.ts";

/** `tone` is the turn model's probability that the speaker has finished, where that model is installed. */
export function turnVerdict(transcript: string, tone: number | undefined): Verdict {
  const words = readsFinished(transcript);
  if (words === "unfinished") return "unfinished";
  if (tone === undefined) return words === "finished" ? "finished" : "likely";
  if (tone >= 0.5) return "finished";
  return words === "finished" ? "likely" : "unsure";
}
