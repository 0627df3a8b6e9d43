import type { Migration } from "../../core/database.ts";
import { isLost } from "../playthroughs/migration.ts";

/** Lists a table's rows in `recall_items`. An edit makes a new item, so nothing made from the old text stays. */
function searchable(table: string, wanted: string): string {
  const add = `INSERT INTO recall_items (source, seq) SELECT '${table}', new.seq WHERE ${wanted};`;
  const drop = `DELETE FROM recall_items WHERE source = '${table}' AND seq = old.seq;`;
  return `
    CREATE TRIGGER ${table}_added AFTER INSERT ON ${table} BEGIN ${add} END;
    CREATE TRIGGER ${table}_removed AFTER DELETE ON ${table} BEGIN ${drop} END;
    CREATE TRIGGER ${table}_edited AFTER UPDATE OF content ON ${table} WHEN old.content <> new.content BEGIN
      ${drop} ${add}
    END;`;
}

const DROP_TURN = `DELETE FROM recall_items
  WHERE source = 'messages' AND seq IN (SELECT seq FROM messages WHERE turn = new.turn);`;

/** Thai, kana and Han. */
const HAS_UNSPACED =
  "content GLOB '*[\u0e01-\u0e5b\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\u{20000}-\u{323af}]*'";
/** As in Lae'zel or Kai'Sa, and not as in "it's" or "we'll". */
const HAS_APOSTROPHE_NAME = "content GLOB '*[''’][a-z][a-z][a-z]*' OR content GLOB '*[''’][A-Z]*'";

/**
 * One index of messages, facts and journal entries, so that their scores can be compared. Its row ids are an
 * item's `key`: the id for a message, and the negative of it for the others, which are called notes.
 */
export const recallMigration: Migration = {
  id: 7,
  name: "recall",
  sql: `
    CREATE TABLE recall_items (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      source TEXT NOT NULL,
      seq INTEGER NOT NULL,
      key INTEGER AS (iif(source = 'messages', id, -id)),
      UNIQUE (source, seq)
    ) STRICT;
    CREATE VIEW recall_texts AS SELECT id, key, CASE source
        WHEN 'messages' THEN (SELECT content FROM messages WHERE seq = item.seq)
        WHEN 'facts' THEN (SELECT content FROM facts WHERE seq = item.seq)
        ELSE (SELECT content FROM summaries WHERE seq = item.seq)
      END AS content FROM recall_items AS item;

    CREATE VIRTUAL TABLE recall_words USING fts5(text, columnsize = 0, tokenize = 'porter unicode61 remove_diacritics 2');
    CREATE VIRTUAL TABLE recall_vocabulary USING fts5vocab(recall_words, row);
    CREATE VIRTUAL TABLE recall_word_uses USING fts5vocab(recall_words, instance);
    -- Only texts in scripts without spaces. They are padded, so that every letter starts a trigram.
    CREATE VIRTUAL TABLE recall_letters USING fts5(text, columnsize = 0, tokenize = 'trigram');
    CREATE VIRTUAL TABLE recall_letter_uses USING fts5vocab(recall_letters, instance);
    INSERT INTO recall_words (recall_words, rank) VALUES ('secure-delete', 1);
    INSERT INTO recall_letters (recall_letters, rank) VALUES ('secure-delete', 1);

    -- Made in order of id, so every item past the last one here is still to be embedded.
    CREATE TABLE recall_vectors (id INTEGER PRIMARY KEY REFERENCES recall_items ON DELETE CASCADE, vector BLOB NOT NULL) STRICT;
    -- Vectors that the running server has yet to drop from its memory.
    CREATE TABLE recall_dropped (id INTEGER PRIMARY KEY) STRICT;
    CREATE TRIGGER recall_vector_removed AFTER DELETE ON recall_vectors BEGIN
      INSERT INTO recall_dropped VALUES (old.id);
    END;

    CREATE TRIGGER recall_item_added AFTER INSERT ON recall_items BEGIN
      INSERT INTO recall_words (rowid, text)
        SELECT key, content || iif(${HAS_APOSTROPHE_NAME}, ' ' || replace(replace(content, '''', ''), '’', ''), '')
        FROM recall_texts WHERE id = new.id;
      INSERT INTO recall_letters (rowid, text)
        SELECT key, ' ' || content || '  ' FROM recall_texts WHERE id = new.id AND ${HAS_UNSPACED};
    END;
    CREATE TRIGGER recall_item_removed AFTER DELETE ON recall_items BEGIN
      DELETE FROM recall_words WHERE rowid = old.key;
      DELETE FROM recall_letters WHERE rowid = old.key;
    END;

    ${searchable("messages", "NOT EXISTS (SELECT 1 FROM muted_turns WHERE forgotten AND turn = new.turn)")}
    ${searchable("facts", "true")}
    ${searchable("summaries", "new.kind IN ('day', 'month')")}
    CREATE TRIGGER turn_forgotten AFTER INSERT ON muted_turns WHEN new.forgotten BEGIN ${DROP_TURN} END;
    CREATE TRIGGER muted_turn_forgotten AFTER UPDATE ON muted_turns WHEN new.forgotten BEGIN ${DROP_TURN} END;
    -- A playthrough's messages outlive its rewinds, and what those took back must stay out of recall.
    CREATE TRIGGER rewinds_outlived BEFORE DELETE ON playthroughs BEGIN
      INSERT INTO muted_turns SELECT DISTINCT turn, 0 FROM messages
        WHERE playthrough = old.seq AND ${isLost("messages")} AND turn NOT IN (SELECT turn FROM muted_turns);
    END;`,
};
