import { z } from "zod";
import { unlessAborted } from "../../core/abort.ts";
import type { Clock } from "../../core/clock.ts";
import type { Thinker } from "../../core/thinker.ts";

/** As many as fit the model's context for background work. */
export const RERANKED = 15;
const PASSAGE_CHARS = 240;
const DEADLINE_MS = 3_000;
const Choice = z.object({ best: z.array(z.number().int().min(1).max(RERANKED)).max(RERANKED) });

/** The model's choices, and then the rest as they were. Any failure leaves the order alone. */
export async function rerank<Hit extends { content: string }>(
  { thinker, clock }: { thinker: Pick<Thinker, "ask">; clock: Clock },
  query: string,
  hits: Hit[],
): Promise<Hit[]> {
  if (hits.length < 2) return hits;
  const shown = hits.slice(0, RERANKED);
  const lines = shown.map(
    ({ content }, index) => `${index + 1}: ${content.slice(0, PASSAGE_CHARS).toWellFormed()}`,
  );
  const notes = [
    { prompt: "rerank-query", lines: [query.slice(0, PASSAGE_CHARS).toWellFormed()] },
    { prompt: "rerank-passages", lines },
  ];
  const deadline = new AbortController();
  const cancel = clock.after(DEADLINE_MS, () => deadline.abort());
  const asked = thinker.ask({ task: "rerank", notes, answer: Choice, maxTokens: 64 }, deadline.signal);
  const choice = await unlessAborted(asked, deadline.signal)
    .catch(() => undefined)
    .finally(cancel);
  return [...new Set([...(choice?.best ?? []).flatMap((number) => shown[number - 1] ?? []), ...hits])];
}
