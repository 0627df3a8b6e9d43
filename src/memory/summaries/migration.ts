import type { Migration } from "../../core/database.ts";
import { isLost } from "../playthroughs/migration.ts";

/** Drops the journal entries that could have read a row. */
const dropEntriesOf = (row: string) =>
  `DELETE FROM summaries WHERE kind <> 'story' AND playthrough IS ${row}.playthrough AND ${row}.at BETWEEN from_at AND to_at`;

/**
 * The journal's days and months, and each long chat's story so far. `key` is the date, or the chat's id. `at` is
 * when its sources were read, so a rewind past that moment brings back the version before. The sources lie
 * between `from_at` and `to_at`, and a story ends at the message `to_seq`. A summary goes when a source does.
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
      to_seq INTEGER,
      at INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX summaries_by_key ON summaries (kind, key);
    CREATE INDEX summaries_by_end ON summaries (playthrough, to_at);
    CREATE VIEW kept_summaries AS SELECT * FROM summaries WHERE NOT ${isLost("summaries")};
    CREATE VIEW live_summaries AS SELECT * FROM kept_summaries AS summary WHERE NOT EXISTS (
      SELECT 1 FROM kept_summaries AS later
      WHERE later.kind = summary.kind AND later.key = summary.key AND later.playthrough IS summary.playthrough
        AND later.seq > summary.seq
    );
    CREATE TRIGGER summarised_message_removed AFTER DELETE ON messages BEGIN
      DELETE FROM summaries WHERE kind = 'story' AND key = old.chat_id AND to_seq >= old.seq;
      ${dropEntriesOf("old")};
    END;
    CREATE TRIGGER summarised_message_edited AFTER UPDATE OF content ON messages WHEN old.content <> new.content BEGIN
      DELETE FROM summaries WHERE kind = 'story' AND key = old.chat_id AND to_seq >= old.seq;
      ${dropEntriesOf("old")};
    END;
    CREATE TRIGGER summarised_turn_muted AFTER INSERT ON muted_turns BEGIN
      DELETE FROM summaries WHERE seq IN (
        SELECT summary.seq FROM messages AS told CROSS JOIN summaries AS summary WHERE told.turn = new.turn AND iif(
          summary.kind = 'story',
          summary.key = told.chat_id AND summary.to_seq >= told.seq,
          summary.playthrough IS told.playthrough AND told.at BETWEEN summary.from_at AND summary.to_at
        )
      );
    END;
    CREATE TRIGGER summarised_fact_edited AFTER UPDATE OF content, game, playthrough ON facts
    WHEN old.content <> new.content OR old.game IS NOT new.game OR old.playthrough IS NOT new.playthrough BEGIN
      ${dropEntriesOf("old")};
    END;
    CREATE TRIGGER summarised_summary_removed AFTER DELETE ON summaries BEGIN
      DELETE FROM summaries WHERE playthrough IS old.playthrough AND seq > old.seq AND (
        (old.kind = 'story' AND kind = 'story' AND key = old.key)
        OR (old.kind = 'day' AND kind = 'month' AND key = substr(old.key, 1, 7))
      );
    END;`,
};
