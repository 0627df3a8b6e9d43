import type { Migration } from "../../core/database.ts";
import { isLost } from "../playthroughs/migration.ts";

export const chatsMigration: Migration = {
  id: 4,
  name: "chats",
  sql: `
    CREATE TABLE chats (
      id TEXT PRIMARY KEY,
      title TEXT NOT NULL,
      title_generated INTEGER NOT NULL,
      created_at REAL NOT NULL,
      updated_at REAL NOT NULL,
      extra TEXT NOT NULL DEFAULT '{}'
    ) STRICT;
    -- turn is the id of the player's message, for its reply too.
    CREATE TABLE messages (
      seq INTEGER PRIMARY KEY AUTOINCREMENT,
      chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
      id TEXT NOT NULL,
      turn TEXT NOT NULL,
      role TEXT NOT NULL,
      content TEXT NOT NULL,
      playthrough INTEGER,
      at INTEGER NOT NULL,
      audio_id TEXT,
      image_id TEXT,
      extra TEXT NOT NULL,
      UNIQUE (chat_id, id)
    ) STRICT;
    CREATE INDEX messages_in_order ON messages (chat_id, seq);
    CREATE INDEX messages_by_turn ON messages (turn);
    CREATE INDEX messages_by_time ON messages (at);
    CREATE INDEX messages_by_audio ON messages (audio_id) WHERE audio_id IS NOT NULL;
    CREATE INDEX messages_by_image ON messages (image_id) WHERE image_id IS NOT NULL;
    -- Never recalled or learnt from. A forgotten turn is left out of its own chat's prompt as well.
    CREATE TABLE muted_turns (turn TEXT PRIMARY KEY, forgotten INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    CREATE VIEW live_messages AS SELECT * FROM messages
      WHERE NOT ${isLost("messages")}
        AND NOT EXISTS (SELECT 1 FROM muted_turns WHERE forgotten AND muted_turns.turn = messages.turn);`,
};
