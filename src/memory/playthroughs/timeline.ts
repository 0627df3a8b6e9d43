import { z } from "zod";
import type { Statement } from "../../core/database.ts";
import { Fault } from "../../core/fault.ts";
import type { Checkpoint, Rewound, TimelineEntry } from "../../protocol/playthroughs.ts";
import { iso, type Ledger, newId } from "../ledger.ts";
import { type Games, gameKey, type Run, touch } from "./games.ts";
import { isLost } from "./migration.ts";

interface Rewind {
  id: string;
  playthrough: number;
  to_at: number;
  made_at: number;
}

const ISO_TIME = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|[+-]\d\d:?\d\d)?)?$/i;
/** A client's clock may run a little ahead of ours. */
const CLOCK_SKEW_MS = 60_000;

/** Going back to a moment gives the playthrough as it stood then, so rewinds made after that moment are void. */
function inForce(rewinds: Rewind[], asOf = Number.POSITIVE_INFINITY): Rewind[] {
  let reach = asOf;
  return rewinds
    .toSorted((a, b) => b.made_at - a.made_at)
    .filter(({ made_at, to_at }) => {
      if (made_at > reach) return false;
      reach = to_at;
      return true;
    });
}

const enforce = (playthrough: number, rewinds: Rewind[]): Statement => [
  "UPDATE rewinds SET in_force = id IN (SELECT value FROM json_each(?)) WHERE playthrough = ?",
  ...[JSON.stringify(inForce(rewinds).map(({ id }) => id)), playthrough],
];

export type Timelines = ReturnType<typeof createTimelines>;

/** Checkpoints, rewinds and forks. A rewind is one row that hides a stretch of time, and deletes nothing. */
export function createTimelines({ database, now, alone, changed }: Ledger, games: Games) {
  const rewindsOf = (playthrough: number) =>
    database.all<Rewind>("SELECT * FROM rewinds WHERE playthrough = ?", playthrough);

  /** Newest first. */
  const checkpoints = (run: Run) =>
    database.all<{ id: string; name: string; at: number; lost: number }>(
      `SELECT id, name, at, ${isLost("checkpoints")} AS lost FROM checkpoints WHERE playthrough = ? ORDER BY at DESC`,
      run.seq,
    );

  const keptFacts = async (run: Run) =>
    (
      await database.all<{ id: string }>(
        "SELECT DISTINCT id FROM kept_facts WHERE playthrough = ? AND NOT retired",
        run.seq,
      )
    ).map(({ id }) => id);

  return {
    checkpoints,

    /** The time that a checkpoint's id or an ISO time stands for. A time with no zone is local. */
    async moment(run: Run, text: string): Promise<number> {
      const checkpoint = (await checkpoints(run)).find(({ id }) => id === text);
      if (checkpoint) return checkpoint.at;
      // Date.parse takes 31 February for a day in March.
      const at =
        ISO_TIME.test(text) && z.iso.date().safeParse(text.slice(0, 10)).success
          ? Date.parse(text.length === 10 ? `${text}T00:00` : text.replace(/ (?=[Z+-])/i, ""))
          : Number.NaN;
      if (Number.isNaN(at)) {
        const advice = `"${text}" is neither a checkpoint of this playthrough nor a time such as 2026-03-14T20:30:00Z.`;
        throw new Fault("input", "no_such_moment", advice);
      }
      if (at > now() + CLOCK_SKEW_MS)
        throw new Fault("input", "future_moment", `${text} is in the future. Give an earlier time.`);
      return at;
    },

    async mark(run: Run, name: string): Promise<Checkpoint> {
      const [id, at] = [newId(), now()];
      await database.transaction([
        ["INSERT INTO checkpoints VALUES (?, ?, ?, ?)", id, run.seq, name, at],
        touch(run.seq, at),
      ]);
      changed("memory");
      return { id, name, at: iso(at) };
    },

    async unmark(run: Run, id: string): Promise<void> {
      if (!(await database.run("DELETE FROM checkpoints WHERE playthrough = ? AND id = ?", run.seq, id)))
        throw new Fault(
          "missing",
          "no_such_checkpoint",
          `There is no checkpoint "${id}". It may have been deleted.`,
        );
      changed("memory");
    },

    rewind: (run: Run, toAt: number): Promise<Rewound> =>
      alone(async () => {
        const madeAt = now();
        const rewind = {
          id: newId(),
          playthrough: run.seq,
          to_at: Math.min(toAt, madeAt - 1),
          made_at: madeAt,
        };
        const before = await keptFacts(run);
        await database.transaction([
          ["INSERT INTO rewinds VALUES (?, ?, ?, ?, 1)", rewind.id, run.seq, rewind.to_at, madeAt],
          enforce(run.seq, [...(await rewindsOf(run.seq)), rewind]),
          touch(run.seq, madeAt),
        ]);
        const after = new Set(await keptFacts(run));
        changed("memory");
        return { rewind_id: rewind.id, hidden: before.filter((id) => !after.has(id)).length };
      }),

    latestRewind: async (run: Run) => inForce(await rewindsOf(run.seq))[0],

    undo: (id: string) =>
      alone(async () => {
        const rewind = await database.get<Rewind>("SELECT * FROM rewinds WHERE id = ?", id);
        if (!rewind)
          throw new Fault(
            "missing",
            "no_such_rewind",
            `There is no rewind "${id}". It may have been undone already.`,
          );
        const others = (await rewindsOf(rewind.playthrough)).filter((other) => other.id !== id);
        await database.transaction([
          ["DELETE FROM rewinds WHERE id = ?", id],
          enforce(rewind.playthrough, others),
          // These were written without the stretch that has now come back.
          ["DELETE FROM summaries WHERE playthrough = ? AND at > ?", rewind.playthrough, rewind.made_at],
        ]);
        changed("memory");
      }),

    /** A new playthrough that starts with this one's facts, checkpoints and journal as they stood at that time. */
    async fork(run: Run, name: string | undefined, at = now()): Promise<Run> {
      const lost = JSON.stringify(inForce(await rewindsOf(run.seq), at));
      const stood = `at <= ? AND NOT EXISTS (SELECT 1 FROM json_each(?) WHERE at > value ->> 'to_at' AND at <= value ->> 'made_at')`;
      const suffix = newId().slice(0, 6);
      return games.create(run.process, name ?? `${run.name} (fork)`, run.variant, (id) => {
        const copy = (table: string, renamed: string[], kept: string, wanted = stood): Statement => [
          `INSERT INTO ${table} (playthrough, ${[...renamed, kept]})
           SELECT (SELECT seq FROM playthroughs WHERE game = ? AND id = ?),
             ${[...renamed.map((column) => `substr(${column}, 1, 12) || '-' || ?`), kept]}
           FROM ${table} WHERE playthrough = ? AND (${wanted}) ORDER BY rowid`,
          ...[gameKey(run.process), id, ...renamed.map(() => suffix), run.seq, at, lost],
        ];
        const factColumns = `content, identity, topic, category, game, character_id, pinned, retired, source, source_turn,
          source_words, at, saved_at, updated_at`;
        return [
          copy("facts", ["id", "thread"], factColumns, `pinned OR ${stood}`),
          copy("checkpoints", ["id"], "name, at"),
          copy("summaries", [], "kind, key, content, from_at, to_at, at", `kind <> 'story' AND ${stood}`),
        ];
      });
    },

    /** Newest first. */
    async entries(run: Run): Promise<TimelineEntry[]> {
      const rows = await database.all<
        Omit<TimelineEntry, "at" | "to"> & { at: number; to_at: number | null }
      >(
        `SELECT 'fact' AS kind, id, at, content AS text, NULL AS to_at,
           CASE WHEN EXISTS (SELECT 1 FROM live_facts WHERE live_facts.seq = facts.seq) THEN 'current'
             WHEN ${isLost("facts")} THEN 'lost' ELSE 'replaced' END AS state
         FROM facts WHERE playthrough = ? AND NOT retired
           AND NOT EXISTS (SELECT 1 FROM facts AS tidied WHERE tidied.id = facts.id AND tidied.at = facts.at AND tidied.seq > facts.seq AND NOT tidied.retired)
         UNION ALL
         SELECT 'checkpoint', id, at, name, NULL, iif(${isLost("checkpoints")}, 'lost', 'current')
         FROM checkpoints WHERE playthrough = ?
         UNION ALL
         SELECT 'rewind', id, made_at,
           coalesce((SELECT name FROM checkpoints WHERE checkpoints.playthrough = rewinds.playthrough AND at = to_at), ''),
           to_at, iif(in_force, 'current', 'lost')
         FROM rewinds WHERE playthrough = ?
         ORDER BY at DESC`,
        ...[run.seq, run.seq, run.seq],
      );
      return rows.map(({ at, to_at, ...entry }) => ({
        ...entry,
        at: iso(at),
        ...(to_at !== null && { to: iso(to_at) }),
      }));
    },
  };
}
