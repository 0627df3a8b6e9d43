import type { Verdict } from "./end-of-turn.ts";
import type { Reading } from "./words/finished.ts";

/** Smart Turn's own threshold. It passes half of all hesitations, so the words must agree with it. */
const SOUNDS_FINISHED = 0.5;
/** From here on, the tone is believed over words that say nothing either way. */
const SOUNDS_CERTAIN = 0.95;

/** `tone` is the turn model's probability that the speaker has finished, where that model is installed. */
export function turnVerdict(words: Reading, tone?: number): Verdict {
  if (words === "unfinished") return "unfinished";
  if (words === "finished") return tone === undefined || tone >= SOUNDS_FINISHED ? "finished" : "likely";
  if (tone === undefined) return "likely";
  return tone >= SOUNDS_CERTAIN ? "finished" : tone >= SOUNDS_FINISHED ? "likely" : "unsure";
}
