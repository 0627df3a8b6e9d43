import { randomUUID } from "node:crypto";
import type { Attachments } from "../core/chat-log.ts";
import type { Message, ToolUse } from "../protocol/chats.ts";
import type { TurnInput, TurnObserver, TurnParts } from "./turn-parts.ts";

type Details = Pick<Message, "timings" | "interrupted">;

/** One turn's two messages in the history. Writes go in order, and a failed one does not stop the reply. */
export class TurnRecord {
  readonly wordsId: string;
  readonly replyId: string;
  /** Shared with a replaced turn, whose tools did run. */
  readonly tools: ToolUse[];
  readonly #parts: TurnParts;
  readonly #input: TurnInput;
  readonly #observer: TurnObserver;
  readonly #audioId: string;
  readonly #imageId: string;
  readonly #replaces: boolean;
  /** Shared with a replaced turn, which may still be closing when this one is drafted. */
  readonly #reply: { stored: boolean };
  #words: Message | undefined;
  #writes: Promise<void> = Promise.resolve();
  #failed = false;

  /** Taking over the ids of a replaced record makes this turn's messages overwrite it. */
  constructor(parts: TurnParts, input: TurnInput, observer: TurnObserver, replaced?: TurnRecord) {
    this.#parts = parts;
    this.#input = input;
    this.#observer = observer;
    this.#replaces = replaced !== undefined;
    this.wordsId = replaced?.wordsId ?? randomUUID();
    this.replyId = replaced?.replyId ?? randomUUID();
    this.tools = replaced?.tools ?? [];
    this.#reply = replaced ? replaced.#reply : { stored: false };
    this.#audioId = replaced ? replaced.#audioId : randomUUID();
    this.#imageId = replaced ? replaced.#imageId : randomUUID();
  }

  async history(): Promise<Message[]> {
    const messages = await this.#parts.chats.recent(this.#input.chatId);
    return messages.filter(({ id }) => id !== this.wordsId && id !== this.replyId);
  }

  /** Only the first call writes. */
  saveWords(): void {
    if (this.#words) return;
    const { words, picture, recording } = this.#input;
    this.#words = {
      ...this.#message(this.wordsId, "user", words),
      ...(recording && { audioId: this.#audioId }),
      ...(picture && { imageId: this.#imageId }),
    };
    if (this.#reply.stored) this.#remove(this.replyId);
    this.#reply.stored = false;
    this.#save(this.#words, () => ({ picture, recording: recording?.() }));
  }

  notePictureText(imageText: string): void {
    this.#amendWords({ imageText });
  }

  saveReply(heard: string, details: Details): void {
    if (!heard) return;
    this.#reply.stored = true;
    this.#save({
      ...this.#message(this.replyId, "assistant", heard),
      replyTo: this.wordsId,
      ...this.#withTools(details),
    });
  }

  /** With nothing heard there is no reply to store, so the tools and timings go with the player's words. */
  close(heard: string, details: Details): Promise<void> {
    if (heard) this.saveReply(heard, details);
    else this.#amendWords(this.#withTools({ timings: details.timings }));
    return this.#writes;
  }

  /** For words that turned out not to be for us, whose earlier part goes too unless it was acted on. */
  withdraw(): Promise<void> {
    if (this.#replaces && !this.#reply.stored && this.tools.length === 0) this.#remove(this.wordsId);
    return this.#writes;
  }

  #withTools(details: Details): Partial<Message> {
    return this.tools.length > 0 ? { ...details, tools: [...this.tools] } : details;
  }

  #amendWords(changes: Partial<Message>): void {
    if (!this.#words) return;
    this.#words = { ...this.#words, ...changes };
    this.#save(this.#words);
  }

  #message(id: string, role: Message["role"], content: string): Message {
    return { id, role, content, ts: this.#parts.clock.date().toISOString() };
  }

  #save(message: Message, attachments?: () => Attachments): void {
    const { chatId } = this.#input;
    this.#write(() => this.#parts.chats.save(chatId, message, attachments?.()), {
      type: "message",
      chat_id: chatId,
      message,
    });
  }

  #remove(messageId: string): void {
    const { chatId } = this.#input;
    this.#write(() => this.#parts.chats.remove(chatId, messageId), {
      type: "message_removed",
      chat_id: chatId,
      message_id: messageId,
    });
  }

  /** The window is told even when the write fails, so that the words can still be read and copied. */
  #write(write: () => Promise<void>, news: Parameters<TurnObserver["show"]>[0]): void {
    this.#writes = this.#writes
      .then(write)
      .catch((error) => {
        if (!this.#failed) this.#observer.fail(error);
        this.#failed = true;
      })
      .then(() => this.#observer.show(news));
  }
}
