import type { MediaStore, SqlValue, Statement } from "../../core/database.ts";
import { Fault } from "../../core/fault.ts";
import type { Chat, ChatInput, ChatSummary } from "../../protocol/chats.ts";
import type { Ledger } from "../ledger.ts";
import type { Games } from "../playthroughs/games.ts";
import { prefixQuery, UNSPACED } from "../recall/search-terms.ts";
import { dropMediaOf, type MessageRow, openingWords, toMessage } from "./message-rows.ts";
import { saveMessages } from "./saved-messages.ts";

interface ChatRow {
  id: string;
  title: string;
  title_generated: number;
  created_at: number;
  updated_at: number;
  extra: string;
}

const chatFields = (row: ChatRow) => ({
  id: row.id,
  title: row.title,
  createdAt: row.created_at,
  titleGenerated: row.title_generated === 1,
});

const toChat = (row: ChatRow, messages: MessageRow[]): Chat => ({
  ...JSON.parse(row.extra),
  ...chatFields(row),
  messages: messages.map(toMessage),
});

const noSuchChat = (id: string) =>
  new Fault("missing", "no_such_chat", `There is no chat "${id}". It may have been deleted; pick another.`);

export type Chats = ReturnType<typeof createChats>;

/** The chats as the app and scripts manage them. */
export function createChats({ database, now, changed }: Ledger, media: MediaStore, games: Games) {
  const messagesOf = (chatId: string) =>
    database.all<MessageRow>("SELECT * FROM messages WHERE chat_id = ? ORDER BY seq", chatId);

  async function rowOf(id: string): Promise<ChatRow> {
    const row = await database.get<ChatRow>("SELECT * FROM chats WHERE id = ?", id);
    if (!row) throw noSuchChat(id);
    return row;
  }

  return {
    require: async (id: string) => void (await rowOf(id)),
    get: async (id: string): Promise<Chat> => toChat(await rowOf(id), await messagesOf(id)),

    async all(): Promise<Chat[]> {
      const rows = await database.all<ChatRow>("SELECT * FROM chats ORDER BY created_at DESC");
      const messages = Map.groupBy(
        await database.all<MessageRow>("SELECT * FROM messages ORDER BY seq"),
        (row) => row.chat_id,
      );
      return rows.map((row) => toChat(row, messages.get(row.id) ?? []));
    },

    /** Newest first. A search looks in titles and in messages. */
    async summaries(search = ""): Promise<ChatSummary[]> {
      const rows = await database.all<ChatRow & { preview: string | null }>(
        `SELECT *, (SELECT substr(content, 1, 120) FROM messages WHERE chat_id = chats.id ORDER BY seq DESC LIMIT 1) AS preview
         FROM chats ORDER BY updated_at DESC`,
      );
      const summaries = rows.map((row) => ({
        ...chatFields(row),
        updatedAt: row.updated_at,
        preview: row.preview ?? "",
      }));
      const wanted = search.trim().toLowerCase();
      if (!wanted) return summaries;
      const statement: Statement = UNSPACED.test(wanted)
        ? ["SELECT DISTINCT chat_id FROM messages WHERE instr(lower(content), ?)", wanted]
        : [
            `SELECT DISTINCT chat_id FROM recall_words(?) AS found
               JOIN recall_items ON recall_items.id = found.rowid JOIN messages USING (seq)`,
            prefixQuery(wanted),
          ];
      const hits = await database.all<{ chat_id: string }>(...statement);
      const found = new Set(hits.map((hit) => hit.chat_id));
      return summaries.filter((chat) => found.has(chat.id) || chat.title.toLowerCase().includes(wanted));
    },

    /** Makes the chat, or replaces the parts of it that are given. */
    async put(id: string, { id: _, title, createdAt, titleGenerated, messages, ...extra }: ChatInput) {
      const ids = (messages ?? []).flatMap((message) => message.id ?? []);
      if (new Set(ids).size < ids.length) {
        throw new Fault(
          "input",
          "duplicate_message",
          "Two messages have the same id. Give each its own, or leave the ids out.",
        );
      }
      const at = now();
      const given: SqlValue[] = [
        title ?? null,
        titleGenerated === undefined ? null : Number(titleGenerated),
        createdAt ?? null,
      ];
      const before = messages ? await messagesOf(id) : [];
      await database.transaction([
        [
          "INSERT OR IGNORE INTO chats (id, title, title_generated, created_at, updated_at) VALUES (?, ?, 0, ?, ?)",
          ...[id, openingWords(messages?.[0]?.content ?? ""), at, at],
        ],
        [
          `UPDATE chats SET title = coalesce(?, title), title_generated = coalesce(?, title_generated),
             created_at = coalesce(?, created_at), updated_at = ?, extra = json_patch(extra, ?) WHERE id = ?`,
          ...[...given, at, JSON.stringify(extra), id],
        ],
        ...(messages ? saveMessages(id, messages, before, { here: games.here, now: at, createdAt }) : []),
      ]);
      await dropMediaOf(before, database, media);
      changed("chats");
    },

    async rename(id: string, title: string) {
      if (!(await database.run("UPDATE chats SET title = ?, title_generated = 1 WHERE id = ?", title, id)))
        throw noSuchChat(id);
      changed("chats");
    },

    needsTitle: async (id: string) =>
      Boolean(await database.get("SELECT 1 FROM chats WHERE id = ? AND title_generated = 0", id)),

    /** Gives way to a name that the player chose meanwhile. With no title, the opening words stay for good. */
    async suggestTitle(id: string, title: string | undefined) {
      await database.run(
        "UPDATE chats SET title = coalesce(?, title), title_generated = 1 WHERE id = ? AND title_generated = 0",
        title ?? null,
        id,
      );
      changed("chats");
    },

    /** A client may delete a chat that it never saved, so a missing one is no fault. */
    async remove(id: string) {
      const rows = await messagesOf(id);
      await database.run("DELETE FROM chats WHERE id = ?", id);
      await dropMediaOf(rows, database, media);
      changed("chats");
    },
  };
}
