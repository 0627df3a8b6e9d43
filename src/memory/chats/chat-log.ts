import type { ChatLog } from "../../core/chat-log.ts";
import type { MediaStore } from "../../core/database.ts";
import { heldIn } from "../facts/places.ts";
import type { Ledger } from "../ledger.ts";
import { type Games, touch } from "../playthroughs/games.ts";
import {
  dropMediaOf,
  type MessageRow,
  openingWords,
  putMessage,
  type Stamp,
  toMessage,
} from "./message-rows.ts";

/** More than any model is given; the start moves by half of this, so that the prompt's prefix holds still. */
const RECENT_MESSAGES = 2_000;

/** The chats as a turn reads and writes them. */
export function createChatLog({ database, now, changed }: Ledger, media: MediaStore, games: Games): ChatLog {
  return {
    async recent(chatId) {
      const [held, ...params] = heldIn(games.here);
      // A message whose facts all belong to another game or modpack would carry them here.
      const rows = await database.all<MessageRow>(
        `WITH shown AS (SELECT * FROM live_messages WHERE chat_id = ? AND (playthrough ISNULL OR playthrough = ?)
           AND coalesce((SELECT max(coalesce(${held}, 0)) FROM facts WHERE source_turn = turn), 1))
         SELECT * FROM shown ORDER BY seq LIMIT -1
         OFFSET (SELECT max(0, count(*) / ${RECENT_MESSAGES / 2} - 1) * ${RECENT_MESSAGES / 2} FROM shown)`,
        ...[chatId, games.here?.seq ?? null, ...params],
      );
      return rows.map(toMessage);
    },

    async save(chatId, message, { recording, picture } = {}) {
      const at = now();
      // A reply stands or falls with its question, even when that turn rewound or switched the playthrough.
      const question =
        message.replyTo &&
        (await database.get<Stamp>(
          "SELECT turn, playthrough, at FROM messages WHERE chat_id = ? AND id = ?",
          chatId,
          message.replyTo,
        ));
      const stamp = question || {
        turn: message.replyTo ?? message.id,
        playthrough: games.here?.seq ?? null,
        at,
      };
      // Asked for together, so that they run in this order with nothing in between.
      await Promise.all([
        recording && message.audioId && media.put("recording", message.audioId, recording),
        picture && message.imageId && media.put("picture", message.imageId, picture),
        database.transaction([
          [
            `INSERT INTO chats (id, title, title_generated, created_at, updated_at) VALUES (?, ?, 0, ?, ?)
             ON CONFLICT DO UPDATE SET updated_at = excluded.updated_at`,
            ...[chatId, openingWords(message.content), at, at],
          ],
          putMessage(chatId, message, stamp),
          touch(stamp.playthrough, at),
        ]),
      ]);
    },

    async remove(chatId, messageId) {
      const rows = await database.all<MessageRow>(
        "DELETE FROM messages WHERE chat_id = ? AND id = ? RETURNING *",
        chatId,
        messageId,
      );
      if (rows.length === 0) return;
      await database.run(
        "DELETE FROM chats WHERE id = ? AND NOT EXISTS (SELECT 1 FROM messages WHERE chat_id = chats.id)",
        chatId,
      );
      await dropMediaOf(rows, database, media);
      changed("chats");
    },
  };
}
