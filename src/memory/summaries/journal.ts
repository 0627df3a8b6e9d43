import type { JournalEntry } from "../../protocol/memory.ts";
import { localDate } from "../facts/dates.ts";
import { termsOf } from "../upkeep/grounding.ts";
import type { UpkeepParts } from "../upkeep/parts.ts";
import {
  bytesOf,
  clipped,
  type Slot,
  SOURCE_BYTES,
  type Sources,
  thinned,
  UNMUTED,
  writeSummary,
} from "./writing.ts";

interface Span {
  playthrough: number | null;
  from_at: number;
  to_at: number;
}
type Entry = Span & Slot & { seq: number; content: string };
type Due = Span & Slot;

const DAY_MS = 86_400_000;
/** Days stay as they are until their month has been over for this long. */
const MONTH_AFTER_MS = 30 * DAY_MS;
const MOST_ENTRIES_A_PASS = 40;
/** Every time zone's midnight falls on a quarter of an hour. */
const QUARTER_HOUR_MS = 900_000;
const LEAST_TERMS = 2;

/**
 * The player's messages and facts. The companion's replies may be wrong, and are left out. Outside any game, so is
 * each fact that is about one or was told in one.
 */
const SOURCES = `
  SELECT 'message' AS source, content, playthrough, at FROM live_messages WHERE role = 'user' AND ${UNMUTED}
    AND (playthrough ISNULL OR playthrough IN (SELECT seq FROM playthroughs))
  UNION ALL
  SELECT 'fact', content, playthrough, at FROM live_facts WHERE source <> 'import' AND category <> 'boundaries' AND (
    playthrough NOTNULL OR (game ISNULL AND wanted_scope ISNULL
      AND NOT EXISTS (SELECT 1 FROM messages WHERE turn = source_turn AND messages.playthrough NOTNULL)))`;

const monthOf = (day: string) => day.slice(0, "2026-03".length);
const nameOf = ({ key, playthrough }: Pick<Slot, "key" | "playthrough">) => `${key} ${playthrough}`;

/** One slot for each key and playthrough, which reaches over all its spans. */
function slotsOf<Part extends Span>(kind: Slot["kind"], spans: Part[], keyOf: (span: Part) => string): Due[] {
  const slots = new Map<string, Due>();
  for (const span of spans) {
    const slot = { kind, key: keyOf(span), playthrough: span.playthrough };
    const { from_at, to_at } = slots.get(nameOf(slot)) ?? span;
    slots.set(nameOf(slot), {
      ...slot,
      from_at: Math.min(from_at, span.from_at),
      to_at: Math.max(to_at, span.to_at),
    });
  }
  return [...slots.values()].sort((a, b) => b.to_at - a.to_at);
}

export type Journal = ReturnType<typeof createJournal>;

/** One entry for each day and playthrough. A month's days are kept after it is summed up, to write it again from. */
export function createJournal(parts: UpkeepParts) {
  const { database, now } = parts;
  /** Slots that gave no entry as they stand, so that the model is not asked the same again. */
  const givenUp = new Set<string>();

  const written = (kind: Slot["kind"]) =>
    database.all<Entry>("SELECT * FROM live_summaries WHERE kind = ? ORDER BY key", kind);
  const byName = (entries: Entry[]) => new Map(entries.map((entry) => [nameOf(entry), entry]));

  async function dueDays(): Promise<Due[]> {
    const spans = await database.all<Span>(
      `SELECT playthrough, min(at) AS from_at, max(at) AS to_at FROM (${SOURCES}) GROUP BY playthrough, at / ${QUARTER_HOUR_MS}`,
    );
    const entries = byName(await written("day"));
    return slotsOf("day", spans, ({ from_at }) => localDate(new Date(from_at))).filter((day) => {
      const entry = entries.get(nameOf(day));
      return !entry || day.from_at < entry.from_at || day.to_at > entry.to_at;
    });
  }

  async function dueMonths(): Promise<Due[]> {
    const firstYoung = monthOf(localDate(new Date(now() - MONTH_AFTER_MS)));
    const days = (await written("day")).filter(({ key }) => key < firstYoung);
    const entries = byName(await written("month"));
    const isUntold = (day: Entry) =>
      day.seq > (entries.get(nameOf({ ...day, key: monthOf(day.key) }))?.seq ?? 0);
    return slotsOf("month", days.filter(isUntold), ({ key }) => monthOf(key));
  }

  async function readDay({ playthrough, from_at, to_at }: Due): Promise<Sources | undefined> {
    const rows = await database.all<{ source: string; content: string }>(
      `SELECT source, content FROM (${SOURCES}) WHERE playthrough IS ? AND at BETWEEN ? AND ? ORDER BY at, content`,
      ...[playthrough, from_at, to_at],
    );
    const linesOf = (wanted: string) => [
      ...new Set(rows.filter(({ source }) => source === wanted).map(({ content }) => clipped(content))),
    ];
    const facts = thinned(linesOf("fact"), SOURCE_BYTES / 2);
    const said = thinned(linesOf("message"), SOURCE_BYTES - bytesOf(facts)).filter(
      (line) => termsOf(line).length >= LEAST_TERMS,
    );
    if (facts.length + said.length === 0) return undefined;
    const notes = [
      { prompt: "sum-up-facts", lines: facts },
      { prompt: "sum-up-words", lines: said },
    ];
    return { notes, fromAt: from_at, toAt: to_at };
  }

  async function readMonth({ key, playthrough }: Due): Promise<Sources | undefined> {
    const days = (await written("day")).filter(
      (day) => day.playthrough === playthrough && monthOf(day.key) === key,
    );
    const [month] = slotsOf("month", days, () => key);
    const lines = thinned(
      days.map(({ content }) => content),
      SOURCE_BYTES,
    );
    return month && { notes: [{ prompt: "sum-up-days", lines }], fromAt: month.from_at, toAt: month.to_at };
  }

  async function writeAll(due: Due[], read: typeof readDay, signal: AbortSignal): Promise<void> {
    for (const slot of due
      .filter((slot) => !givenUp.has(JSON.stringify(slot)))
      .slice(0, MOST_ENTRIES_A_PASS)) {
      const outcome = await writeSummary(parts, slot, () => read(slot), signal);
      if (outcome === "unusable" || outcome === "no sources") givenUp.add(JSON.stringify(slot));
    }
  }

  return {
    /** Writes, newest first, each entry that is missing or that its sources have outgrown. */
    async catchUp(signal: AbortSignal, { retry = false } = {}): Promise<void> {
      if (retry) givenUp.clear();
      await writeAll(await dueDays(), readDay, signal);
      await writeAll(await dueMonths(), readMonth, signal);
    },

    /** Newest first. */
    entries: () =>
      database.all<JournalEntry>(
        `SELECT entry.seq AS id, kind AS period, entry.key AS date, content, process, playthroughs.id AS session_id
         FROM live_summaries AS entry
           LEFT JOIN playthroughs ON playthroughs.seq = playthrough LEFT JOIN games ON games.key = playthroughs.game
         WHERE kind = 'month' OR (kind = 'day' AND NOT EXISTS (
           SELECT 1 FROM live_summaries AS month WHERE month.kind = 'month' AND month.key = substr(entry.key, 1, 7)
             AND month.playthrough IS entry.playthrough AND month.seq > entry.seq))
         ORDER BY entry.key DESC, to_at DESC`,
      ),
  };
}
