import type { Migration } from "../../core/database.ts";

/**
 * SQL for whether a row lies in a stretch that a rewind has taken back. Any table joins the timeline by having
 * `playthrough` and `at` columns. `at` is when the thing happened and not when it was written, so a slow job
 * cannot write a lost future back.
 */
export const isLost = (row: string): string =>
  `EXISTS (SELECT 1 FROM rewinds WHERE in_force AND rewinds.playthrough = ${row}.playthrough
     AND ${row}.at > rewinds.to_at AND ${row}.at <= rewinds.made_at)`;

export const playthroughsMigration: Migration = {
  id: 3,
  name: "playthroughs",
  sql: `
    CREATE TABLE games (
      key TEXT PRIMARY KEY,
      process TEXT NOT NULL,
      title TEXT NOT NULL,
      picked INTEGER NOT NULL DEFAULT 0,
      active INTEGER REFERENCES playthroughs ON DELETE SET NULL,
      tracked_at INTEGER
    ) STRICT;
    -- Messages outlive their playthrough, so its number is never given out again.
    CREATE TABLE playthroughs (
      seq INTEGER PRIMARY KEY AUTOINCREMENT,
      game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
      id TEXT NOT NULL,
      name TEXT NOT NULL,
      variant TEXT,
      created_at INTEGER NOT NULL,
      updated_at INTEGER NOT NULL,
      UNIQUE (game, id)
    ) STRICT;
    CREATE TABLE checkpoints (
      id TEXT PRIMARY KEY,
      playthrough INTEGER NOT NULL REFERENCES playthroughs ON DELETE CASCADE,
      name TEXT NOT NULL,
      at INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE rewinds (
      id TEXT PRIMARY KEY,
      playthrough INTEGER NOT NULL REFERENCES playthroughs ON DELETE CASCADE,
      to_at INTEGER NOT NULL,
      made_at INTEGER NOT NULL,
      in_force INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX rewinds_by_playthrough ON rewinds (playthrough);`,
};
