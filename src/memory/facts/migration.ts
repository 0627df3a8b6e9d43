import type { Migration } from "../../core/database.ts";
import { isLost } from "../playthroughs/migration.ts";

/**
 * A fact is never overwritten by a later one. The two share a `thread`, whose latest row that no rewind has
 * taken back is the live one, unless that row only marks it `retired`. Tidying adds rows too, under its `run`.
 */
export const factsMigration: Migration = {
  id: 5,
  name: "facts",
  sql: `
    CREATE TABLE facts (
      seq INTEGER PRIMARY KEY AUTOINCREMENT,
      id TEXT NOT NULL,
      thread TEXT NOT NULL,
      content TEXT NOT NULL,
      identity TEXT NOT NULL,
      topic TEXT,
      category TEXT NOT NULL,
      game TEXT REFERENCES games ON DELETE CASCADE,
      variant TEXT,
      playthrough INTEGER REFERENCES playthroughs ON DELETE CASCADE,
      wanted_scope TEXT,
      character_id TEXT,
      pinned INTEGER NOT NULL,
      retired INTEGER NOT NULL DEFAULT 0,
      run INTEGER,
      source TEXT NOT NULL,
      source_turn TEXT,
      source_words TEXT,
      at INTEGER NOT NULL,
      saved_at INTEGER NOT NULL,
      updated_at INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX facts_by_id ON facts (id);
    CREATE INDEX facts_by_thread ON facts (thread);
    CREATE INDEX facts_by_identity ON facts (identity);
    CREATE INDEX facts_by_topic ON facts (topic) WHERE topic IS NOT NULL;
    CREATE INDEX facts_by_game ON facts (game, at);
    CREATE INDEX facts_by_playthrough ON facts (playthrough);
    CREATE INDEX facts_by_turn ON facts (source_turn) WHERE source_turn IS NOT NULL;
    CREATE VIEW kept_facts AS SELECT * FROM facts WHERE pinned OR NOT ${isLost("facts")};
    CREATE VIEW live_facts AS
      SELECT fact.*, games.process, playthroughs.id AS session_id
      FROM kept_facts AS fact
        LEFT JOIN games ON games.key = fact.game
        LEFT JOIN playthroughs ON playthroughs.seq = fact.playthrough
      WHERE NOT retired AND NOT EXISTS (
        SELECT 1 FROM kept_facts AS later WHERE later.thread = fact.thread AND (later.at, later.seq) > (fact.at, fact.seq)
      );
    -- Turns that extraction has yet to read. Some belong to no stored chat, so the words are kept here.
    CREATE TABLE unread_turns (
      turn TEXT PRIMARY KEY,
      chat_id TEXT,
      words TEXT NOT NULL,
      reply_before TEXT,
      playthrough INTEGER REFERENCES playthroughs ON DELETE CASCADE,
      at INTEGER NOT NULL,
      tries INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE TRIGGER unread_turn_removed AFTER DELETE ON messages BEGIN
      DELETE FROM unread_turns WHERE turn = old.id;
    END;`,
};
