import { randomUUID } from "node:crypto";
import type { Picture } from "../core/chat-model.ts";
import { Stopwatch } from "../core/stopwatch.ts";
import type { Directive, ToolContext } from "../core/tool.ts";
import type { Activity, ServerMessage } from "../protocol/socket.ts";
import type { Speaker } from "./narration.ts";
import { problemOf } from "./problem.ts";
import { Stage } from "./stage.ts";
import { Turn } from "./turn.ts";
import type { TurnInput, TurnParts } from "./turn-parts.ts";

export interface ConversationHooks {
  /** Whoever holds the audio, while replies are to be spoken. */
  speaker(): Speaker | undefined;
  show(message: ServerMessage): void;
  /** The activity, the chat or the attached picture may have changed. */
  changed(): void;
  direct(directive: Directive): void;
  /** A turn is over and stored. */
  settled(chatId: string): void;
}

export type Words = Pick<TurnInput, "words" | "overheard" | "stopwatch" | "recording" | "picture">;

/** The window is hidden during play, so a spoken question that fails must not get mere silence. */
const APOLOGY = "Sorry, I couldn't answer that. The reason is in my window.";

/** The one conversation that every window shares: its chat, its latest turn, and who has the floor. */
export class Conversation {
  readonly stage: Stage;
  /** The latest turn that was committed, finished or not. */
  turn: Turn | undefined;
  attached: Picture | undefined;
  readonly #parts: TurnParts;
  readonly #hooks: ConversationHooks;
  /** A new chat has its id from the start, but is stored only with its first message. */
  #chat = { id: randomUUID() as string, stored: false };

  constructor(parts: TurnParts, hooks: ConversationHooks) {
    this.#parts = parts;
    this.#hooks = hooks;
    this.stage = new Stage(parts, { ...hooks, fail: (error) => this.report(error) });
  }

  get chatId(): string | null {
    return this.#chat.stored ? this.#chat.id : null;
  }

  get activity(): Activity {
    if (this.stage.playerSpeaking) return "hearing";
    if (!this.stage.current) return "idle";
    return this.stage.current.narration.audible ? "speaking" : "thinking";
  }

  selectChat(id: string | null): void {
    if (id === this.#chat.id) return;
    this.stop();
    this.#chat = { id: id ?? randomUUID(), stored: id !== null };
    this.#hooks.changed();
  }

  /** Resolves once nothing more will be written to the chat. */
  async leaveChat(id: string): Promise<void> {
    if (id === this.#chat.id) this.selectChat(null);
    if (this.turn?.input.chatId === id) await this.turn.done;
  }

  attach(picture: Picture | undefined): void {
    this.attached = picture;
    this.#hooks.changed();
  }

  stop(): void {
    this.stage.current?.cancel();
  }

  /** Starts a turn that has no effect until `commit`. With `replace` it takes the latest turn's place. */
  draft(words: Words, replace = false): Turn {
    const before = this.turn && {
      turn: this.turn,
      replaced: replace && this.turn.input.chatId === this.#chat.id,
    };
    const picture =
      words.picture ?? this.attached ?? (before?.replaced ? before.turn.input.picture : undefined);
    const input = {
      ...words,
      picture,
      id: this.stage.nextId(),
      chatId: this.#chat.id,
      speaker: this.#hooks.speaker(),
    };
    const observer = {
      show: (message: ServerMessage) => this.#show(message),
      direct: this.#hooks.direct,
      progress: this.#hooks.changed,
      fail: (error: unknown) => this.report(error),
    };
    return new Turn(this.#parts, input, observer, before);
  }

  /** Whether a draft still suits: the chat, the picture or the turn before it may have changed since. */
  suits({ input, cancelled }: Turn): boolean {
    const samePicture = !this.attached || this.attached === input.picture;
    return (
      !cancelled && samePicture && input.chatId === this.#chat.id && input.id > (this.turn?.input.id ?? 0)
    );
  }

  commit(turn: Turn, source: "spoken" | "typed"): void {
    const { id, chatId, picture } = turn.input;
    if (!this.#hooks.speaker()) turn.narration.silence();
    this.turn = turn;
    this.attached = undefined;
    this.stage.reply({ id, narration: turn.narration, cancel: () => turn.cancel(), done: turn.done });
    turn.commit();
    void turn.done.then(() => {
      if (turn.failed && source === "spoken" && !turn.narration.text) {
        this.stage.announce({ text: APOLOGY, kind: "reminder", expires_in_seconds: 5 });
      }
      // The picture was for us, though these words were not.
      if (turn.silent && turn === this.turn && !this.attached) this.attach(picture);
      if (turn.silent) void this.#noticeEmptyChat(chatId);
      else this.#hooks.settled(chatId);
    });
  }

  type(words: string, picture?: Picture): void {
    this.stop();
    this.commit(
      this.draft({ words, picture, overheard: false, stopwatch: new Stopwatch(this.#parts.clock) }),
      "typed",
    );
  }

  /** How the agent would handle these words. */
  route(words: string, overheard: boolean) {
    return this.#parts.agent.route(this.#context(words, overheard));
  }

  /** Carries out a command such as "louder" with no reply and no record, while the reply goes on. */
  async aside(words: string, overheard: boolean): Promise<void> {
    const events = this.#parts.agent.respond({
      ...this.#context(words, overheard),
      history: [],
      committed: Promise.resolve(),
      signal: new AbortController().signal,
      stopwatch: new Stopwatch(this.#parts.clock),
    });
    try {
      for await (const event of events) {
        if (event.type === "tool_done" && event.fault) this.report(event.fault);
      }
    } catch (error) {
      this.report(error);
    }
  }

  report(error: unknown): void {
    this.#hooks.show({ type: "problem", ...problemOf(error) });
  }

  #context(words: string, overheard: boolean): ToolContext {
    return {
      words,
      overheard,
      turnId: randomUUID(),
      chatId: this.#chat.id,
      lastReply: this.turn?.narration.text,
    };
  }

  #show(message: ServerMessage): void {
    if (message.type === "message" && message.chat_id === this.#chat.id && !this.#chat.stored) {
      this.#chat.stored = true;
      this.#hooks.changed();
    }
    this.#hooks.show(message);
  }

  /** Withdrawing a chat's only turn removes the chat. */
  async #noticeEmptyChat(chatId: string): Promise<void> {
    const messages = await this.#parts.chats.recent(chatId).catch(() => undefined);
    if (messages?.length !== 0 || chatId !== this.#chat.id) return;
    this.#chat.stored = false;
    this.#hooks.changed();
  }
}
