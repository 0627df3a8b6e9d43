import type { Migration } from "../../core/database.ts";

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

export const recallMigration: Migration = {
  id: 7,
  name: "recall",
  sql: searchable("messages") + searchable("facts"),
};
