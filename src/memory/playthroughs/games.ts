import type { Statement } from "../../core/database.ts";
import { Fault } from "../../core/fault.ts";
import type { Game, Playthrough } from "../../protocol/playthroughs.ts";
import { iso, type Ledger, newId } from "../ledger.ts";

export interface GameRow {
  key: string;
  process: string;
  title: string;
  picked: number;
  active: number | null;
  tracked_at: number | null;
}

/** A playthrough with its game. */
export interface Run extends Pick<GameRow, "process" | "title"> {
  seq: number;
  game: string;
  id: string;
  name: string;
  variant: string | null;
  created_at: number;
  updated_at: number;
}

export const FIRST_ID = "default";
const FIRST_NAME = "First playthrough";
const RUNS = "SELECT playthroughs.*, process, title FROM playthroughs JOIN games ON key = game";

/** A game is the same whatever the case of its program's name. */
export const gameKey = (process: string): string => process.trim().normalize("NFC").toLowerCase();

export const asPlaythrough = ({ id, name, variant, created_at, updated_at }: Run): Playthrough => ({
  session_id: id,
  name,
  variant,
  created_at: iso(created_at),
  updated_at: iso(updated_at),
});

export type Games = Awaited<ReturnType<typeof openGames>>;

/** The games, their playthroughs, and which one is being played. */
export async function openGames({ database, now, alone, changed }: Ledger) {
  const readHere = () => database.get<Run>(`${RUNS} WHERE picked AND active = seq`);
  let here = await readHere();
  const arrivals: ((run: Run, firstTime: boolean) => Promise<void>)[] = [];

  const find = (process: string, id: string) =>
    database.get<Run>(`${RUNS} WHERE game = ? AND id = ?`, gameKey(process), id);
  const list = (process: string) =>
    database.all<Run>(`${RUNS} WHERE game = ? ORDER BY updated_at DESC`, gameKey(process));
  const game = (process: string) =>
    database.get<GameRow>("SELECT * FROM games WHERE key = ?", gameKey(process));

  async function require(process: string, id: string): Promise<Run> {
    const run = await find(process, id);
    if (run) return run;
    const advice = `${process} has no playthrough "${id}". It may have been deleted; list them and pick another.`;
    throw new Fault("missing", "no_such_playthrough", advice);
  }

  const addGame = (
    process: string,
    title = process.trim().replace(/\.(exe|app|x86_64)$/i, ""),
  ): Statement => [
    "INSERT OR IGNORE INTO games (key, process, title) VALUES (?, ?, ?)",
    ...[gameKey(process), process.trim(), title],
  ];

  function addRun(process: string, id: string, name: string, variant: string | null, at = now()): Statement {
    const sql =
      "INSERT OR IGNORE INTO playthroughs (game, id, name, variant, created_at, updated_at) VALUES (?, ?, ?, ?, ?, ?)";
    return [sql, gameKey(process), id, name, variant || null, at, at];
  }

  const activate = (process: string, id: string): Statement => [
    "UPDATE games SET active = (SELECT seq FROM playthroughs WHERE game = key AND id = ?) WHERE key = ?",
    ...[id, gameKey(process)],
  ];

  /** Every change goes through here, so that the game being played always has a playthrough. */
  async function write(statements: Statement[]): Promise<void> {
    const [before, firstTime] = await alone(async () => {
      const before = here;
      const at = now();
      await database.transaction([
        ...statements,
        [
          `INSERT INTO playthroughs (game, id, name, created_at, updated_at) SELECT key, ?, ?, ?, ? FROM games
           WHERE picked AND NOT EXISTS (SELECT 1 FROM playthroughs WHERE game = key)`,
          ...[FIRST_ID, FIRST_NAME, at, at],
        ],
        [
          `UPDATE games SET active = (SELECT seq FROM playthroughs WHERE game = key ORDER BY updated_at DESC LIMIT 1)
           WHERE active ISNULL`,
        ],
      ]);
      here = await readHere();
      return [
        before,
        await database.run("UPDATE games SET tracked_at = ? WHERE picked AND tracked_at ISNULL", at),
      ] as const;
    });
    const run = here;
    if (run && run.seq !== before?.seq) for (const arrive of arrivals) await arrive(run, firstTime > 0);
    changed("memory");
  }

  return {
    /** The playthrough being played. */
    get here(): Run | undefined {
      return here;
    },
    onArrival: (listener: (typeof arrivals)[number]) => void arrivals.push(listener),
    ...{ list, require, game },
    bySeq: (seq: number | null) => database.get<Run>(`${RUNS} WHERE seq = ?`, seq),
    active: (process: string) =>
      database.get<Run>(`${RUNS} WHERE key = ? AND active = seq`, gameKey(process)),

    async all(): Promise<Game[]> {
      const runs = Map.groupBy(
        await database.all<Run>(`${RUNS} ORDER BY updated_at DESC`),
        (run) => run.game,
      );
      const rows = await database.all<GameRow>(
        "SELECT * FROM games ORDER BY picked DESC, title COLLATE NOCASE",
      );
      return rows.map(({ key, process, title, picked, active }) => ({
        ...{ process, title, current: picked === 1 },
        active_session_id: runs.get(key)?.find(({ seq }) => seq === active)?.id ?? null,
        sessions: (runs.get(key) ?? []).map(asPlaythrough),
      }));
    },

    /** With null, no game is picked by hand. */
    pick: (process: string | null, title?: string) =>
      write([
        ["UPDATE games SET picked = 0"],
        ...(process === null
          ? []
          : [
              addGame(process),
              [
                "UPDATE games SET picked = 1, title = coalesce(?, title) WHERE key = ?",
                title ?? null,
                gameKey(process),
              ] satisfies Statement,
            ]),
      ]),

    /** Makes sure of a game, and of a playthrough, that a fact names. `ifNew` describes one that has to be made. */
    async ensure(
      process: string,
      id?: string,
      ifNew: { title?: string; name?: string; variant?: string } = {},
    ): Promise<void> {
      if (await (id ? find(process, id) : game(process))) return;
      const { title, name = id === FIRST_ID ? FIRST_NAME : id, variant = null } = ifNew;
      await write([addGame(process, title), ...(id && name ? [addRun(process, id, name, variant)] : [])]);
    },

    /** The new playthrough becomes the game's active one. `fill` adds what it starts with, in the same transaction. */
    async create(
      process: string,
      name?: string,
      variant: string | null = null,
      fill?: (id: string) => Statement[],
    ): Promise<Run> {
      const id = newId();
      const count = (await list(process)).length;
      const called = name ?? (count === 0 ? FIRST_NAME : `Playthrough ${count + 1}`);
      await write([
        addGame(process),
        addRun(process, id, called, variant),
        ...(fill?.(id) ?? []),
        activate(process, id),
      ]);
      return require(process, id);
    },

    switchTo: (run: Run) => write([activate(run.process, run.id)]),

    async change(
      run: Run,
      { name = run.name, variant = run.variant }: { name?: string; variant?: string | null },
    ): Promise<Run> {
      await write([
        ["UPDATE playthroughs SET name = ?, variant = ? WHERE seq = ?", name, variant || null, run.seq],
      ]);
      return require(run.process, run.id);
    },

    /** Its facts, checkpoints and journal go with it. Its messages stay in their chats, and out of every prompt. */
    remove: (run: Run) => write([["DELETE FROM playthroughs WHERE seq = ?", run.seq]]),
    removeGame: (process: string) => write([["DELETE FROM games WHERE key = ?", gameKey(process)]]),
  };
}

/** Marks a playthrough as played at that time. */
export const touch = (playthrough: number | null, at: number): Statement => [
  "UPDATE playthroughs SET updated_at = max(updated_at, ?) WHERE seq = ?",
  ...[at, playthrough],
];
