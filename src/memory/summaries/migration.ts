import type { Migration } from "../../core/database.ts";
import { isLost } from "../playthroughs/migration.ts";

/**
 * The journal's days and months, and each long chat's story so far. `key` is the date, or the chat's id. `at` is
 * when its sources were read, so a rewind past that moment brings back the version before.
 */
export const summariesMigration: Migration = {
  id: 6,
  name: "summaries",
  sql: `
    CREATE TABLE summaries (
      seq INTEGER PRIMARY KEY AUTOINCREMENT,
      kind TEXT NOT NULL,
      key TEXT NOT NULL,
      playthrough INTEGER REFERENCES playthroughs ON DELETE CASCADE,
      content TEXT NOT NULL,
      from_at INTEGER NOT NULL,
      to_at INTEGER NOT NULL,
      at INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX summaries_by_key ON summaries (kind, key);
    CREATE VIEW kept_summaries AS SELECT * FROM summaries WHERE NOT ${isLost("summaries")};
    CREATE VIEW live_summaries AS SELECT * FROM kept_summaries AS summary WHERE NOT EXISTS (
      SELECT 1 FROM kept_summaries AS later
      WHERE later.kind = summary.kind AND later.key = summary.key AND later.playthrough IS summary.playthrough
        AND later.seq > summary.seq
    );
    CREATE TRIGGER story_removed AFTER DELETE ON chats BEGIN
      DELETE FROM summaries WHERE kind = 'story' AND key = old.id;
    END;`,
};
