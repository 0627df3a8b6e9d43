import type { Clock } from "../core/clock.ts";
import type { Database, Migration } from "../core/database.ts";
import type { PrivacyEntry } from "../protocol/common.ts";

const KEPT_ENTRIES = 2_000;

export const privacyMigration: Migration = {
  id: 2,
  name: "privacy log",
  sql: `
    CREATE TABLE privacy_log (
      seq INTEGER PRIMARY KEY, at TEXT NOT NULL, host TEXT NOT NULL, purpose TEXT NOT NULL,
      contents TEXT NOT NULL, bytes INTEGER NOT NULL
    ) STRICT`,
};

export const createPrivacyLog = (database: Database, clock: Clock, onError: (error: unknown) => void) => ({
  note({ host, purpose, contents, bytes }: Omit<PrivacyEntry, "at">): void {
    database
      .transaction([
        [
          "INSERT INTO privacy_log VALUES (NULL, ?, ?, ?, ?, ?)",
          clock.date().toISOString(),
          host,
          purpose,
          contents,
          bytes,
        ],
        ["DELETE FROM privacy_log WHERE seq <= last_insert_rowid() - ?", KEPT_ENTRIES],
      ])
      .catch(onError);
  },
  entries: () =>
    database.all<PrivacyEntry>(
      "SELECT at, host, purpose, contents, bytes FROM privacy_log ORDER BY seq DESC",
    ),
});
