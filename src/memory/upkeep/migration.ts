import type { Migration } from "../../core/database.ts";

const mergedInto = (thread: string) => `
  WITH RECURSIVE parts (thread) AS (
    SELECT merged FROM merges WHERE kept = ${thread} UNION SELECT merged FROM merges JOIN parts ON kept = parts.thread
  ) SELECT thread FROM parts`;

/** A run's edits are the rows of `facts` that carry its id, so a forgotten fact leaves nothing behind here. */
export const upkeepMigration: Migration = {
  id: 8,
  name: "upkeep",
  sql: `
    CREATE TABLE consolidations (id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL) STRICT;
    CREATE INDEX facts_by_run ON facts (run) WHERE run IS NOT NULL;
    -- Facts whose tidying the owner has undone.
    CREATE TABLE left_alone (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
    -- Threads of facts. What was merged into a fact is forgotten with it, or undoing the run would bring it back.
    CREATE TABLE merges (
      run INTEGER NOT NULL REFERENCES consolidations ON DELETE CASCADE,
      kept TEXT NOT NULL,
      merged TEXT NOT NULL
    ) STRICT;
    CREATE INDEX merges_by_kept ON merges (kept);
    CREATE TRIGGER merged_fact_forgotten AFTER DELETE ON facts
    WHEN EXISTS (SELECT 1 FROM merges WHERE kept = old.thread) AND NOT EXISTS (SELECT 1 FROM facts WHERE thread = old.thread)
    BEGIN
      INSERT INTO muted_turns
        SELECT DISTINCT source_turn, 1 FROM facts WHERE source_turn NOTNULL AND thread IN (${mergedInto("old.thread")})
        ON CONFLICT DO UPDATE SET forgotten = 1;
      DELETE FROM facts WHERE thread IN (${mergedInto("old.thread")});
    END;`,
};
