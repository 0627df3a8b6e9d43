import type { Transcriber } from "../core/speech.ts";
import type { Tape } from "./tape.ts";

/** Shorter stretches are heard again with what follows, which gives the recogniser its context. */
const SETTLE_AFTER_MS = 5_000;

/** A recogniser ends whatever it is given with a full stop, which is wrong once more has followed. */
export const joinSpeech = (first: string, second: string): string =>
  first && second ? `${first.replace(/\s*(\.+|…)$/, "")} ${second}` : first || second;

/**
 * Transcribes one utterance while it is still being said: long stretches are settled at the pauses
 * between them, so that the end of the turn waits only for the last one.
 */
export class RunningTranscript {
  readonly #tape: Tape;
  readonly #transcriber: Transcriber;
  readonly #abandoned = new AbortController();
  #settled: Promise<string> = Promise.resolve("");
  #settledToMs: number;

  constructor(tape: Tape, transcriber: Transcriber, fromMs: number) {
    this.#tape = tape;
    this.#transcriber = transcriber;
    this.#settledToMs = fromMs;
  }

  /** Everything so far, in mid-speech. */
  peek(signal: AbortSignal): Promise<string> {
    const rest = this.#transcriber.transcribe(this.#tape.slice(this.#settledToMs, this.#tape.endMs), signal);
    return Promise.all([this.#settled, rest]).then((parts) => parts.filter(Boolean).join(" "));
  }

  /** Everything up to this pause. A stretch that gets settled is finished even when `signal` aborts. */
  atPause(signal: AbortSignal): Promise<string> {
    if (this.#tape.endMs - this.#settledToMs < SETTLE_AFTER_MS) return this.peek(signal);
    this.#settled = this.peek(this.#abandoned.signal);
    this.#settledToMs = this.#tape.endMs;
    return this.#settled;
  }

  abandon(): void {
    this.#abandoned.abort();
  }
}
