import type { Database, Media, MediaStore, Migration } from "../core/database.ts";

/** The media file has its own numbering. */
export const mediaMigrations: Migration[] = [
  {
    id: 1,
    name: "media",
    sql: `CREATE TABLE media (
      kind TEXT NOT NULL, id TEXT NOT NULL, media_type TEXT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (kind, id)
    ) STRICT`,
  },
];

export const createMediaStore = (database: Database): MediaStore => ({
  async put(kind, id, { mediaType, bytes }) {
    await database.run("INSERT OR REPLACE INTO media VALUES (?, ?, ?, ?)", kind, id, mediaType, bytes);
  },
  get: (kind, id) =>
    database.get<Media>(
      "SELECT media_type AS mediaType, bytes FROM media WHERE kind = ? AND id = ?",
      kind,
      id,
    ),
  async remove(kind, ids) {
    await database.run(
      "DELETE FROM media WHERE kind = ? AND id IN (SELECT value FROM json_each(?))",
      kind,
      JSON.stringify(ids),
    );
  },
});
