import type { Migration } from "../core/database.ts";

/** A full-text index of a table's `content`, kept in step by triggers. */
const searchable = (table: string) => `
  CREATE VIRTUAL TABLE ${table}_text USING fts5(
    content, content = '${table}', content_rowid = 'seq', tokenize = 'porter unicode61 remove_diacritics 2'
  );
  INSERT INTO ${table}_text (${table}_text, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER ${table}_added AFTER INSERT ON ${table} BEGIN
    INSERT INTO ${table}_text (rowid, content) VALUES (new.seq, new.content);
  END;
  CREATE TRIGGER ${table}_removed AFTER DELETE ON ${table} BEGIN
    INSERT INTO ${table}_text (${table}_text, rowid, content) VALUES ('delete', old.seq, old.content);
  END;
  CREATE TRIGGER ${table}_edited AFTER UPDATE OF content ON ${table} WHEN old.content <> new.content BEGIN
    INSERT INTO ${table}_text (${table}_text, rowid, content) VALUES ('delete', old.seq, old.content);
    INSERT INTO ${table}_text (rowid, content) VALUES (new.seq, new.content);
  END;`;

export const memoryMigrations: Migration[] = [
  {
    id: 3,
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
      CREATE TABLE messages (
        seq INTEGER PRIMARY KEY,
        chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
        id TEXT NOT NULL,
        role TEXT NOT NULL,
        content TEXT NOT NULL,
        audio_id TEXT,
        image_id TEXT,
        extra TEXT NOT NULL,
        UNIQUE (chat_id, id)
      ) STRICT;
      CREATE INDEX messages_in_order ON messages (chat_id, seq);
      CREATE INDEX messages_by_audio ON messages (audio_id) WHERE audio_id IS NOT NULL;
      CREATE INDEX messages_by_image ON messages (image_id) WHERE image_id IS NOT NULL;
      ${searchable("messages")}`,
  },
  {
    id: 4,
    name: "facts",
    sql: `
      CREATE TABLE facts (
        seq INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        content TEXT NOT NULL,
        identity TEXT NOT NULL UNIQUE,
        scope TEXT NOT NULL,
        process TEXT,
        session_id TEXT,
        variant TEXT,
        character_id TEXT,
        category TEXT,
        source TEXT NOT NULL,
        source_turn TEXT,
        event_at TEXT NOT NULL,
        saved_at TEXT NOT NULL
      ) STRICT;
      CREATE TABLE unrecalled_turns (message_id TEXT PRIMARY KEY) STRICT;
      ${searchable("facts")}`,
  },
];
