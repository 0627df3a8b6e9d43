import { randomUUID } from "node:crypto";
import type { ChatLog } from "../core/chat-log.ts";
import type { SqlValue, Statement } from "../core/database.ts";
import { Fault } from "../core/fault.ts";
import type { Services } from "../core/feature.ts";
import type { SettingSet } from "../core/settings.ts";
import type { Chat, ChatInput, ChatSummary, Message } from "../protocol/chats.ts";
import { prefixQuery, UNSPACED } from "./search-terms.ts";

interface ChatRow {
  id: string;
  title: string;
  title_generated: number;
  created_at: number;
  updated_at: number;
  extra: string;
}

interface MessageRow {
  chat_id: string;
  id: string;
  role: Message["role"];
  content: string;
  audio_id: string | null;
  image_id: string | null;
  extra: string;
}

/** More than any model is given; the start moves by half of this, so that the prompt's prefix holds still. */
const RECENT_MESSAGES = 2_000;
const TITLE_CHARS = 48;

const toMessage = (row: MessageRow): Message => ({
  ...JSON.parse(row.extra),
  id: row.id,
  role: row.role,
  content: row.content,
  ...(row.audio_id && { audioId: row.audio_id }),
  ...(row.image_id && { imageId: row.image_id }),
});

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

const putMessage = (
  chatId: string,
  { id, role, content, audioId, imageId, ...extra }: Message,
): Statement => [
  `INSERT INTO messages (chat_id, id, role, content, audio_id, image_id, extra) VALUES (?, ?, ?, ?, ?, ?, ?)
   ON CONFLICT DO UPDATE SET content = excluded.content, audio_id = excluded.audio_id,
     image_id = excluded.image_id, extra = excluded.extra`,
  ...[chatId, id, role, content, audioId ?? null, imageId ?? null, JSON.stringify(extra)],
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

const noSuchChat = (id: string) =>
  new Fault("missing", "no_such_chat", `There is no chat "${id}". It may have been deleted; pick another.`);

export type Chats = ReturnType<typeof createChats>;

export function createChats({
  database,
  media,
  clock,
  changed,
}: Omit<Services<SettingSet>, "settings" | "outbound">) {
  const messagesOf = (chatId: string) =>
    database.all<MessageRow>("SELECT * FROM messages WHERE chat_id = ? ORDER BY seq", chatId);

  /** Call after the rows are gone: a recording that another chat also shows is kept. */
  async function dropMediaOf(rows: MessageRow[]) {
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

  const log: ChatLog = {
    async recent(chatId) {
      const rows = await database.all<MessageRow>(
        `SELECT * FROM messages WHERE chat_id = ? ORDER BY seq LIMIT -1
         OFFSET (SELECT max(0, count(*) / ${RECENT_MESSAGES / 2} - 1) * ${RECENT_MESSAGES / 2} FROM messages WHERE chat_id = ?)`,
        chatId,
        chatId,
      );
      return rows.map(toMessage);
    },

    async save(chatId, message, { recording, picture } = {}) {
      const now = clock.date().getTime();
      // Asked for together, so that they run in this order with nothing in between.
      await Promise.all([
        recording && message.audioId && media.put("recording", message.audioId, recording),
        picture && message.imageId && media.put("picture", message.imageId, picture),
        database.transaction([
          [
            `INSERT INTO chats (id, title, title_generated, created_at, updated_at) VALUES (?, ?, 0, ?, ?)
             ON CONFLICT DO UPDATE SET updated_at = excluded.updated_at`,
            ...[chatId, openingWords(message.content), now, now],
          ],
          putMessage(chatId, message),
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
      await dropMediaOf(rows);
      changed("chats");
    },
  };

  async function rowOf(id: string): Promise<ChatRow> {
    const row = await database.get<ChatRow>("SELECT * FROM chats WHERE id = ?", id);
    if (!row) throw noSuchChat(id);
    return row;
  }

  return {
    log,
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
            "SELECT DISTINCT chat_id FROM messages WHERE seq IN (SELECT rowid FROM messages_text(?))",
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
      const now = clock.date().getTime();
      const given: SqlValue[] = [
        title ?? null,
        titleGenerated === undefined ? null : Number(titleGenerated),
        createdAt ?? null,
      ];
      const before = messages ? await messagesOf(id) : [];
      await database.transaction([
        [
          "INSERT OR IGNORE INTO chats (id, title, title_generated, created_at, updated_at) VALUES (?, ?, 0, ?, ?)",
          ...[id, openingWords(messages?.[0]?.content ?? ""), now, now],
        ],
        [
          `UPDATE chats SET title = coalesce(?, title), title_generated = coalesce(?, title_generated),
             created_at = coalesce(?, created_at), updated_at = ?, extra = json_patch(extra, ?) WHERE id = ?`,
          ...[...given, now, JSON.stringify(extra), id],
        ],
        ...(messages ? [["DELETE FROM messages WHERE chat_id = ?", id] satisfies Statement] : []),
        ...(messages ?? []).map((message) => putMessage(id, { ...message, id: message.id ?? randomUUID() })),
      ]);
      await dropMediaOf(before);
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
      await dropMediaOf(rows);
      changed("chats");
    },
  };
}
