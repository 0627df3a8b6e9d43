import { unlessAborted } from "../core/abort.ts";
import type { TurnEvent } from "../core/agent.ts";
import type { ServerMessage } from "../protocol/socket.ts";
import { Narration } from "./narration.ts";
import { isAdjustment } from "./tools.ts";
import type { TurnInput, TurnObserver, TurnParts } from "./turn-parts.ts";
import { TurnRecord } from "./turn-record.ts";
import { endsInSentence } from "./words/sentence-end.ts";

export interface Predecessor {
  /** The turn before, which must be in the history first. */
  turn: Turn;
  /** The new turn repeats and completes its words, and so takes its place. */
  replaced: boolean;
}

/** Quicker work needs no acknowledgement; slower work would seem like not having been heard. */
const ACKNOWLEDGE_AFTER_MS = 800;
const ACKNOWLEDGEMENTS = ["One moment.", "Let me look.", "On it."];
/** A model that goes quiet for this long after a full stop is writing a tool call, not the rest of a word. */
const SENTENCE_OVER_AFTER_MS = 400;

/** One exchange, from the player's words to the last sound of the reply. It starts as a draft. */
export class Turn {
  readonly input: TurnInput;
  readonly narration: Narration;
  readonly record: TurnRecord;
  /** Never rejects. Once it resolves, the history is complete. */
  readonly done: Promise<void>;
  /** The words were not meant for us, or were cut off before that was known. */
  silent = false;
  failed = false;
  /** A tool has started, whether or not it has finished. */
  usedTool = false;
  readonly #parts: TurnParts;
  readonly #observer: TurnObserver;
  readonly #controller = new AbortController();
  readonly #commit = Promise.withResolvers<void>();
  /** All of the last answer, which the history has only as far as it was heard. */
  #answerBefore: { id: string; text: string } | undefined;
  #committed = false;
  #accepted = false;
  #acknowledging = false;
  #cancelAcknowledgement = () => {};
  #cancelSentenceEnd = () => {};

  constructor(parts: TurnParts, input: TurnInput, observer: TurnObserver, before?: Predecessor) {
    this.input = input;
    this.#parts = parts;
    this.#observer = observer;
    this.record = new TurnRecord(parts, input, observer, before?.replaced ? before.turn.record : undefined);
    this.narration = new Narration({
      ...parts,
      id: input.id,
      speaker: input.speaker,
      stopwatch: input.stopwatch,
      signal: this.#controller.signal,
      onProgress: () => {
        // Saved as it is heard, so that a crash loses one chunk at most.
        this.record.saveReply(this.narration.heard, { interrupted: true });
        observer.progress();
      },
      onSilenced: (reason) => this.#afterCommit(() => observer.fail(reason)),
    });
    this.done = this.#run(before?.turn);
  }

  get cancelled(): boolean {
    return this.#controller.signal.aborted;
  }

  commit(): void {
    if (this.cancelled) return;
    this.#committed = true;
    this.#commit.resolve();
    this.narration.commit();
  }

  /** Halts generation, synthesis and playback. A draft leaves no trace. */
  cancel(): void {
    this.#controller.abort();
  }

  #afterCommit(act: () => void): void {
    void this.#commit.promise.then(act);
  }

  async #run(after: Turn | undefined): Promise<void> {
    const { id, stopwatch } = this.input;
    const { signal } = this.#controller;
    try {
      await after?.done;
      if (after)
        this.#answerBefore = after.silent
          ? after.#answerBefore
          : { id: after.record.replyId, text: after.narration.text };
      await this.#respond();
    } catch (error) {
      this.failed = !signal.aborted;
      if (this.failed) this.#afterCommit(() => this.#observer.fail(error));
    }
    this.#cancelAcknowledgement();
    this.#cancelSentenceEnd();
    await unlessAborted(this.#commit.promise, signal).catch(() => {});
    if (!this.#committed) return;

    if (this.silent) return this.record.withdraw();
    this.silent = this.input.overheard && !this.#accepted && !this.failed;
    if (this.silent) return;
    this.record.saveWords();
    // What was written before a failure is still spoken, and kept.
    await this.narration.finish();
    const cutOff = this.failed || signal.aborted;
    await this.record.close(this.narration.heard, {
      timings: stopwatch.read(),
      ...(cutOff && { interrupted: true }),
    });
    this.#observer.show({ type: "reply_end", reply: id, message_id: this.record.replyId });
  }

  async #respond(): Promise<void> {
    const { chatId, words, picture, overheard, stopwatch } = this.input;
    const { signal } = this.#controller;
    const history = await this.record.history();
    signal.throwIfAborted();
    const stored = history.findLast((message) => message.role === "assistant" && !isAdjustment(message));
    const unabridged = stored?.id === this.#answerBefore?.id ? this.#answerBefore?.text : undefined;
    const events = this.#parts.agent.respond({
      ...{ words, picture, overheard, history, chatId, signal, stopwatch },
      turnId: this.record.wordsId,
      lastReply: unabridged ?? stored?.content,
      committed: this.#commit.promise,
    });
    for await (const event of events) this.#take(event);
  }

  #take(event: TurnEvent): void {
    const { id } = this.input;
    const show = (message: ServerMessage) => this.#afterCommit(() => this.#observer.show(message));
    switch (event.type) {
      case "accepted":
        this.#accepted = true;
        this.#afterCommit(() => this.record.saveWords());
        return;
      case "picture_read":
        this.#afterCommit(() => this.record.notePictureText(event.text));
        return;
      case "text":
        if (this.cancelled) return;
        this.#cancelAcknowledgement();
        this.narration.push(event.text);
        this.#speakIfSentenceIsOver();
        show({ type: "reply_text", reply: id, message_id: this.record.replyId, text: event.text });
        return;
      case "working":
        this.narration.flush();
        this.usedTool ||= event.tool !== undefined;
        if (event.tool) show({ type: "tool", reply: id, name: event.tool });
        this.#acknowledgeIfSlow();
        return;
      case "tool_done":
        this.silent = event.directive?.type === "stay_silent";
        if (this.silent) return;
        this.record.tools.push(event.use);
        show({ type: "chime", name: event.chime ?? "tool" });
        if (event.directive) this.#observer.direct(event.directive);
    }
  }

  #speakIfSentenceIsOver(): void {
    this.#cancelSentenceEnd();
    this.#cancelSentenceEnd = this.#parts.clock.after(SENTENCE_OVER_AFTER_MS, () => {
      if (endsInSentence(this.narration.text)) this.narration.flush();
    });
  }

  #acknowledgeIfSlow(): void {
    if (this.narration.text || this.#acknowledging) return;
    this.#acknowledging = true;
    this.#cancelAcknowledgement = this.#parts.clock.after(ACKNOWLEDGE_AFTER_MS, () =>
      this.narration.interject(ACKNOWLEDGEMENTS[this.input.id % ACKNOWLEDGEMENTS.length] ?? ""),
    );
  }
}
