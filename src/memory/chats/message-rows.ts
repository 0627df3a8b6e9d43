import type { Database, MediaStore, Statement } from "../../core/database.ts";
import type { Message } from "../../protocol/chats.ts";

/** Where a message stands on the timeline. */
export interface Stamp {
  turn: string;
  playthrough: number | null;
  at: number;
}

export interface MessageRow extends Stamp {
  seq: number;
  chat_id: string;
  id: string;
  role: Message["role"];
  content: string;
  audio_id: string | null;
  image_id: string | null;
  extra: string;
}

const TITLE_CHARS = 48;

export const toMessage = (row: MessageRow): Message => ({
  ...JSON.parse(row.extra),
  id: row.id,
  role: row.role,
  content: row.content,
  ...(row.audio_id && { audioId: row.audio_id }),
  ...(row.image_id && { imageId: row.image_id }),
});

/** A message that is saved again keeps its stamp. */
export const putMessage = (
  chatId: string,
  { id, role, content, audioId, imageId, ...extra }: Message,
  stamp: Stamp,
): Statement => [
  `INSERT INTO messages (chat_id, id, role, content, audio_id, image_id, extra, turn, playthrough, at)
   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
   ON CONFLICT DO UPDATE SET role = excluded.role, content = excluded.content, audio_id = excluded.audio_id,
     image_id = excluded.image_id, extra = excluded.extra`,
  ...[chatId, id, role, content, audioId ?? null, imageId ?? null, JSON.stringify(extra)],
  ...[stamp.turn, stamp.playthrough, stamp.at],
];

/** The title that a chat has until the model has thought of a better one. */
export function openingWords(text: string): string {
  const letters = [...text.replace(/\s+/g, " ").trim()];
  if (letters.length <= TITLE_CHARS) return letters.join("") || "New chat";
  return `${letters
    .slice(0, TITLE_CHARS)
    .join("")
    .replace(/\s\S*$/, "")}…`;
}

/** Call after the rows are gone: a recording that another chat also shows is kept. */
export async function dropMediaOf(rows: MessageRow[], database: Database, media: MediaStore): Promise<void> {
  for (const [kind, column] of [
    ["recording", "audio_id"],
    ["picture", "image_id"],
  ] as const) {
    const unused = await database.all<{ value: string }>(
      `SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM messages WHERE ${column} = value)`,
      JSON.stringify(rows.flatMap((row) => row[column] ?? [])),
    );
    if (unused.length > 0)
      await media.remove(
        kind,
        unused.map(({ value }) => value),
      );
  }
}
