import type { Settings } from "../../core/settings.ts";
import type { Recap } from "../../protocol/playthroughs.ts";
import { toThePlayer } from "../facts/second-person.ts";
import type { Ledger } from "../ledger.ts";
import type { memorySettings } from "../settings.ts";
import type { Games, Run } from "./games.ts";
import type { Timelines } from "./timeline.ts";

const HOUR_MS = 3_600_000;
const UNITS = [
  ["year", 8_760],
  ["month", 730],
  ["week", 168],
  ["day", 24],
  ["hour", 1],
] as const;
const RECAP_FACTS = 2;
/** It is spoken, so a long note is left to the Memory page. */
const LONGEST_LINE_CHARS = 240;

/** In the largest unit of which there are about two or more. */
export function durationInWords(ms: number): string {
  const hours = ms / HOUR_MS;
  const [unit, size] = UNITS.find(([, size]) => hours >= size * 1.5) ?? ["hour", 1];
  const count = Math.max(1, Math.round(hours / size));
  return count === 1 ? "an hour" : `${count} ${unit}s`;
}

export type Recaps = ReturnType<typeof createRecaps>;

/** "Previously on...". It is put together from what is stored, with no model, so it is instant and invents nothing. */
export function createRecaps(
  { database, now }: Ledger,
  games: Games,
  timelines: Timelines,
  settings: Settings<typeof memorySettings>,
) {
  const greeted = new Set<string>();
  const lines = async (sql: string, run: Run) =>
    (await database.all<{ content: string }>(sql, run.seq, LONGEST_LINE_CHARS)).map(({ content }) =>
      toThePlayer(content),
    );
  const newestFacts = (run: Run, condition: string, limit: number) =>
    lines(
      `SELECT content FROM live_facts WHERE playthrough = ? AND length(content) <= ? AND ${condition} ORDER BY at DESC LIMIT ${limit}`,
      run,
    );

  async function recapOf(run: Run): Promise<string | undefined> {
    const [events, [plan], [day], checkpoints] = await Promise.all([
      newestFacts(run, "category NOT IN ('plans', 'boundaries')", RECAP_FACTS),
      newestFacts(run, "category = 'plans'", 1),
      lines(
        "SELECT content FROM live_summaries WHERE kind = 'day' AND playthrough = ? AND length(content) <= 2 * ? ORDER BY key DESC LIMIT 1",
        run,
      ),
      timelines.checkpoints(run),
    ]);
    const mark = checkpoints.find(({ lost }) => !lost);
    const parts = [
      ...(events.length > 0 ? events.reverse() : [day]),
      mark && `Your last checkpoint was "${mark.name}".`,
      plan,
    ].filter(Boolean);
    return parts.length > 0 ? `Previously, in ${run.title}. ${parts.join(" ")}` : undefined;
  }

  /** How long the player has been away from this playthrough or, with none, from us; undefined if that is no break. */
  async function away(): Promise<{ since: number; words: string } | undefined> {
    const { here } = games;
    const { since } = (here
      ? await database.get<{ since: number | null }>(
          "SELECT updated_at AS since FROM playthroughs WHERE seq = ?",
          here.seq,
        )
      : await database.get<{ since: number | null }>("SELECT max(at) AS since FROM messages")) ?? {
      since: null,
    };
    const hours = settings.current.welcome_back_hours;
    return since && hours > 0 && now() - since >= hours * HOUR_MS
      ? { since, words: durationInWords(now() - since) }
      : undefined;
  }

  async function read(): Promise<Recap> {
    const { here } = games;
    const gap = await away();
    return {
      welcome: gap ? `Welcome back! It's been ${gap.words}.` : null,
      recap: (here && (await recapOf(here))) ?? null,
    };
  }

  return {
    ...{ recapOf, away, read },
    /** Has `say` speak the welcome and the recap, once a break. It answers false when nobody could hear. */
    async greet(say: (text: string) => boolean): Promise<void> {
      const { welcome, recap } = await read();
      const key = `${games.here?.seq} ${(await away())?.since}`;
      if (welcome && !greeted.has(key) && say(`${welcome} ${recap ?? ""}`.trim())) greeted.add(key);
    },
  };
}
