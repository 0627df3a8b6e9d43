import type { Message } from "../protocol/chats.ts";
import type { Media } from "./database.ts";

export interface Attachments {
  /** Stored under the message's `audioId`. */
  recording?: Media;
  /** Stored under the message's `imageId`. */
  picture?: Media;
}

export interface ChatLog {
  /**
   * The end of the chat as the model may see it: without what was rewound, forgotten or said in another
   * playthrough. It starts at a point that moves only in large steps. Empty for a new chat.
   */
  recent(chatId: string): Promise<Message[]>;
  /** Adds the message, or replaces the one with its id. The chat is made if it is new. */
  save(chatId: string, message: Message, attachments?: Attachments): Promise<void>;
  remove(chatId: string, messageId: string): Promise<void>;
}
