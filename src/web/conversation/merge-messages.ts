import type { Message } from "../../protocol/chats.ts";

/** A message that the socket said was stored, changed or (when null) removed. */
export interface MessageChange {
  chatId: string;
  messageId: string;
  message: Message | null;
}

/** The text so far of replies being written, by message id. */
export type Streams = Readonly<Record<string, string>>;

export function applyChanges(stored: Message[], changes: MessageChange[]): Message[] {
  const byId = new Map(stored.map((message) => [message.id, message]));
  for (const { messageId, message } of changes) {
    if (message) byId.set(messageId, message);
    else byId.delete(messageId);
  }
  return [...byId.values()];
}

export function applyStreams(messages: Message[], streams: Streams): Message[] {
  const merged = [...messages];
  for (const [id, content] of Object.entries(streams)) {
    const index = merged.findLastIndex((message) => message.id === id);
    // A reply is stored as interrupted until it ends, in case the server never gets that far.
    const { interrupted: _notYet, ...stored } = merged[index] ?? {};
    merged[index < 0 ? merged.length : index] = { ...stored, id, role: "assistant", content };
  }
  return merged;
}
