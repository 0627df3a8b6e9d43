import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Notes } from "../../core/thinker.ts";
import { isGrounded, sentencesOf } from "../upkeep/grounding.ts";
import type { UpkeepParts } from "../upkeep/parts.ts";

/** What a summary is made from. */
export interface Sources {
  notes: Notes[];
  fromAt: number;
  toAt: number;
  toSeq?: number;
}

export interface Slot {
  kind: "day" | "month" | "story";
  key: string;
  playthrough: number | null;
}

const Summary = z.object({ summary: z.string() });
const MOST_CHARS = { day: 480, month: 700, story: 700 };
/** A summary has words of its own, but most of a sentence is not new. */
const GROUNDED_SHARE = 0.4;
/** What fits in the background context beside the task and the answer. */
export const SOURCE_BYTES = 3_000;
const LINE_CHARS = 400;

export const UNMUTED = "NOT EXISTS (SELECT 1 FROM muted_turns WHERE muted_turns.turn = live_messages.turn)";

export const clipped = (text: string): string => text.slice(0, LINE_CHARS).toWellFormed();
export const bytesOf = (lines: string[]): number => Buffer.byteLength(lines.join("\n- "));

/** Thinned out evenly until they fit, so that the end of a long day is told as well as its start. */
export function thinned(lines: string[], bytes: number): string[] {
  let count = Math.min(lines.length, Math.ceil((lines.length * bytes) / Math.max(1, bytesOf(lines))));
  const pick = () =>
    Array.from(
      { length: count },
      (_, index) => lines[Math.ceil(((index + 1) * lines.length) / count) - 1] ?? "",
    );
  while (count > 0 && bytesOf(pick()) > bytes) count--;
  return pick();
}

/** The whole sentences that the sources bear out, each once, as far as they fit. */
function borneOut(summary: string, { notes }: Sources, mostChars: number): string {
  const source = notes.flatMap(({ lines }) => lines).join("\n");
  const kept = [...new Set(sentencesOf(summary))].filter((sentence) =>
    isGrounded(sentence, source, GROUNDED_SHARE),
  );
  while (kept.join(" ").length > mostChars) kept.splice(Math.floor(kept.length / 2), 1);
  return kept.join(" ");
}

/**
 * Has the model sum up what `read` gives. `stale` means that the sources changed while it wrote, by a rewind, a
 * forgetting or anything else, and that nothing was kept.
 */
export async function writeSummary(
  { database, now, alone, changed, forgetting, thinker }: UpkeepParts,
  { kind, key, playthrough }: Slot,
  read: () => Promise<Sources | undefined>,
  signal: AbortSignal,
): Promise<"written" | "no sources" | "unusable" | "stale"> {
  const [at, forgettings] = [now(), forgetting.count];
  const sources = await read();
  if (!sources) return "no sources";
  const answer = await thinker.ask(
    { task: `sum-up-${kind}`, notes: sources.notes, answer: Summary, maxTokens: 320 },
    signal,
  );
  const content = borneOut(answer?.summary ?? "", sources, MOST_CHARS[kind]);
  if (!content) return "unusable";
  return alone(async () => {
    if (forgetting.count !== forgettings || !isDeepStrictEqual(await read(), sources)) return "stale";
    const written = await database.run(
      `INSERT INTO summaries (kind, key, playthrough, content, from_at, to_at, to_seq, at) SELECT ?, ?, ?, ?, ?, ?, ?, ?
       WHERE ? ISNULL OR EXISTS (SELECT 1 FROM playthroughs WHERE seq = ?)`,
      ...[
        kind,
        key,
        playthrough,
        content,
        sources.fromAt,
        sources.toAt,
        sources.toSeq ?? null,
        at,
        playthrough,
        playthrough,
      ],
    );
    changed("memory");
    return written ? "written" : "stale";
  });
}
