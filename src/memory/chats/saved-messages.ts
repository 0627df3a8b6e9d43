import { randomUUID } from "node:crypto";
import type { Statement } from "../../core/database.ts";
import type { ChatInput } from "../../protocol/chats.ts";
import type { Run } from "../playthroughs/games.ts";
import { type MessageRow, putMessage, type Stamp } from "./message-rows.ts";

type Saved = NonNullable<ChatInput["messages"]>;

/** A message with no time of its own is as old as its chat, unless that chat is this young. */
const LIVE_CHAT_MS = 12 * 3_600_000;

/**
 * Replaces a chat's messages with those that a client sent. Clients send the whole chat after every turn, so one
 * that is there already keeps its row and its stamp, and only a new one belongs to the playthrough being played.
 */
export function saveMessages(
  chatId: string,
  messages: Saved,
  stored: MessageRow[],
  context: { here: Run | undefined; now: number; createdAt?: number },
): Statement[] {
  const { here, now, createdAt = now } = context;
  const unmatched = Map.groupBy(stored, ({ role, content }) => `${role} ${content}`);
  const byId = new Map(stored.map((row) => [row.id, row]));
  const claimed = new Set(messages.map(({ id }) => id));
  const olds = messages.map(({ id, role, content }) => {
    const twins = id ? [] : (unmatched.get(`${role} ${content}`) ?? []);
    while (twins[0] && claimed.has(twins[0].id)) twins.shift();
    return id ? byId.get(id) : twins.shift();
  });
  // Order is by row, so only the rows before the first change can stay.
  const firstChange = stored.findIndex((row, index) => row !== olds[index]);
  let at = stored.length === 0 && now - createdAt > LIVE_CHAT_MS ? Math.round(createdAt) : now;
  let before: (Stamp & { role: string }) | undefined;
  const puts = messages.map((message, index) => {
    const id = olds[index]?.id ?? message.id ?? randomUUID();
    const told = Date.parse(message.ts ?? "");
    if (!Number.isNaN(told)) at = Math.min(told, now);
    const answers = message.role === "assistant" && before?.role === "user" ? before.turn : undefined;
    // A client's own ids may be 1, 2, 3 in every chat, so they cannot name a turn.
    const stamp = olds[index] ?? {
      turn: answers ?? randomUUID(),
      at,
      playthrough: here && at >= here.created_at ? here.seq : null,
    };
    before = { ...stamp, role: message.role };
    return putMessage(chatId, { ...message, id }, stamp);
  });
  const from = stored[firstChange]?.seq;
  return from === undefined
    ? puts
    : [["DELETE FROM messages WHERE chat_id = ? AND seq >= ?", chatId, from], ...puts];
}
