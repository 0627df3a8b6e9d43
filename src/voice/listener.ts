import type { Clock } from "../core/clock.ts";
import type { Ear, HeardFrame, Transcriber } from "../core/speech.ts";
import { FRAME_MS, type MicFrame } from "../protocol/audio-frames.ts";
import {
  type EndOfTurn,
  QUIET,
  stepEndOfTurn,
  type TurnEffect,
  type TurnSignal,
  type TurnTuning,
  type Verdict,
} from "./end-of-turn.ts";
import { joinSpeech, RunningTranscript } from "./running-transcript.ts";
import { Tape } from "./tape.ts";
import { turnVerdict } from "./turn-verdict.ts";
import type { Utterance } from "./utterance.ts";
import { readsFinished } from "./words/finished.ts";

/** Detection lags the first sound, and a soft first syllable may not be detected at all. */
export const PRE_ROLL_MS = 480;
const PARTIAL_EVERY_MS = 640;
/** Speech that starts within this long of a commit carries on the same turn. */
const CONTINUATION_MS = 1_000;
/** After this much silence it is a new thought all the same, unless the words had broken off. */
const NEW_THOUGHT_MS = 1_700;

export type ListenerEvent =
  | { type: "frame"; speech: number; speakingForMs: number | undefined }
  | { type: "started"; continues: boolean }
  | { type: "partial"; text: string }
  /** Perhaps the end, with the verdict of the words alone: `resumed`, `ended` or `dropped` follows. */
  | { type: "paused"; utterance: Utterance; verdict: Verdict }
  | { type: "resumed" }
  | { type: "ended"; utterance: Utterance; committedMs: number }
  | { type: "dropped" }
  | { type: "failed"; error: unknown };

export interface ListenerParts {
  ear: Ear;
  transcriber: Transcriber;
  clock: Clock;
  tuning(): TurnTuning;
  /** Overrules the verdict on a transcript, as for a filler that should never be a turn. */
  judge(text: string, soundMs: number): Verdict | undefined;
  /** Transcribing in mid-speech costs the game processor time, so it is done only on demand. */
  wantsPartials(): boolean;
  emit(event: ListenerEvent): void;
}

interface Speech {
  transcript: RunningTranscript;
  startMs: number;
  /** Set when this speech carries on the last utterance. */
  after: Utterance | undefined;
  /** Covers the work on the present pause, or on the present partial transcript. */
  work: AbortController;
  nextPartialMs: number;
  candidate?: Utterance;
}

/** Turns one microphone's frames into utterances. */
export class Listener {
  readonly #parts: ListenerParts;
  readonly #tape = new Tape();
  #state: EndOfTurn = QUIET;
  #speech: Speech | undefined;
  #last: { utterance: Utterance; committedMs: number } | undefined;
  #hearing: Promise<void> = Promise.resolve();
  #analysis: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(parts: ListenerParts) {
    this.#parts = parts;
  }

  get quiet(): boolean {
    return this.#state.phase === "quiet";
  }

  /** Resolves once the frames have been acted on. */
  push(frames: MicFrame[]): Promise<void> {
    const arrivedAtMs = this.#parts.clock.now();
    const heard = this.#parts.ear.hear(frames).catch((error) => {
      this.#fail(error);
      return frames.map(({ mic }) => ({ samples: mic, speech: 0 }));
    });
    return this.#inOrder(async () => {
      for (const frame of await heard) {
        // Once speech is released, later frames belong to the next, which cannot start until this is judged.
        if (this.#state.phase === "paused" && this.#state.released) await this.#analysis;
        this.#take(frame, arrivedAtMs);
      }
    });
  }

  /** Ends the present speech now, as when the talk key is let go. */
  release(): Promise<void> {
    return this.#inOrder(() => this.#step({ type: "release" }));
  }

  /** Acts on a change of tuning now, and not at the next frame. */
  retune(): void {
    this.#step({ type: "retuned" });
  }

  /** Resolves once the present pause has its verdict. */
  analysed(): Promise<void> {
    return this.#analysis;
  }

  close(): void {
    this.#abandon();
    this.#closed = true;
    this.#parts.ear.close();
  }

  #inOrder(work: () => void | Promise<void>): Promise<void> {
    this.#hearing = this.#hearing.then(work).catch((error) => this.#fail(error));
    return this.#hearing;
  }

  #take({ samples, speech }: HeardFrame, arrivedAtMs: number): void {
    if (this.#closed) return;
    this.#tape.append(samples, arrivedAtMs);
    this.#step({ type: "frame", speech });
    const state = this.#state;
    if (state.phase === "quiet")
      this.#tape.forgetBefore(this.#tape.endMs - state.onsetMs - PRE_ROLL_MS - FRAME_MS);
    if (state.phase === "speaking" && this.#speech) this.#offerPartial(this.#speech);
    this.#parts.emit({
      type: "frame",
      speech,
      speakingForMs: state.phase === "speaking" ? state.endMs - state.startMs : undefined,
    });
  }

  #step(signal: TurnSignal): void {
    const [state, effects] = stepEndOfTurn(this.#state, signal, this.#tape.endMs, this.#parts.tuning());
    this.#state = state;
    for (const effect of effects) this.#perform(effect);
  }

  #perform(effect: TurnEffect): void {
    const speech = this.#speech;
    if (effect.type === "start") this.#start(effect.startMs);
    else if (!speech) return;
    else if (effect.type === "analyse") this.#analysis = this.#analyse(speech, effect.endMs);
    else if (effect.type === "resume") {
      this.#freshWork(speech);
      this.#parts.emit({ type: "resumed" });
    } else if (effect.type === "commit" && speech.candidate) {
      this.#speech = undefined;
      this.#last = { utterance: speech.candidate, committedMs: this.#tape.endMs };
      this.#parts.emit({ type: "ended", ...this.#last });
    } else this.#abandon();
  }

  #start(startMs: number): void {
    const { transcriber, tuning, emit } = this.#parts;
    const last = this.#last;
    const { patience } = tuning();
    const soon =
      last &&
      Number.isFinite(patience) &&
      startMs - last.committedMs <= CONTINUATION_MS &&
      (startMs - last.utterance.endMs <= NEW_THOUGHT_MS * patience ||
        readsFinished(last.utterance.text) === "unfinished");
    // The pre-roll must not reach back into words that were already heard.
    this.#tape.forgetBefore(Math.min(startMs, last?.committedMs ?? 0));
    this.#speech = {
      transcript: new RunningTranscript(this.#tape, transcriber, startMs - PRE_ROLL_MS),
      startMs,
      after: soon ? last.utterance : undefined,
      work: new AbortController(),
      nextPartialMs: startMs + PARTIAL_EVERY_MS,
    };
    emit({ type: "started", continues: Boolean(soon) });
  }

  #freshWork(speech: Speech): AbortSignal {
    speech.work.abort();
    speech.work = new AbortController();
    speech.nextPartialMs = this.#tape.endMs + PARTIAL_EVERY_MS;
    return speech.work.signal;
  }

  #offerPartial(speech: Speech): void {
    if (this.#tape.endMs < speech.nextPartialMs || !this.#parts.wantsPartials()) return;
    const { signal } = speech.work;
    speech.nextPartialMs = Number.POSITIVE_INFINITY;
    speech.transcript.peek(signal).then(
      (text) => {
        if (signal.aborted) return;
        speech.nextPartialMs = this.#tape.endMs + PARTIAL_EVERY_MS;
        this.#parts.emit({ type: "partial", text });
      },
      // The pause that follows meets the same failure, and reports it.
      () => {},
    );
  }

  async #analyse(speech: Speech, endMs: number): Promise<void> {
    const { clock, judge, emit } = this.#parts;
    const signal = this.#freshWork(speech);
    const toMs = this.#tape.endMs;
    const begunAtMs = clock.now();
    try {
      const text = await speech.transcript.atPause(signal);
      if (signal.aborted) return;
      speech.candidate = {
        text,
        samples: this.#tape.slice(speech.startMs - PRE_ROLL_MS, toMs),
        startMs: speech.startMs,
        endMs,
        continues: speech.after !== undefined,
        lastSoundAtMs: this.#tape.arrivalOf(endMs) ?? begunAtMs,
        transcription: { startMs: begunAtMs, endMs: clock.now() },
      };
      const ruling = judge(text, endMs - speech.startMs);
      const words = readsFinished(joinSpeech(speech.after?.text ?? "", text));
      // The tone comes second, so that it takes no core from the recogniser and no draft waits for it.
      emit({ type: "paused", utterance: speech.candidate, verdict: ruling ?? turnVerdict(words) });
      const tone = ruling || words === "unfinished" ? undefined : await this.#tone(speech, toMs);
      if (!signal.aborted)
        this.#step({ type: "verdict", endMs, verdict: ruling ?? turnVerdict(words, tone) });
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** The words alone can decide, so a failing turn model must not cost the turn. */
  #tone(speech: Speech, toMs: number): Promise<number | undefined> {
    const fromMs = Math.max(0, (speech.after ?? speech).startMs - PRE_ROLL_MS);
    return this.#parts.ear.soundsFinished(fromMs / FRAME_MS, toMs / FRAME_MS).catch(() => undefined);
  }

  #abandon(): void {
    const speech = this.#speech;
    this.#speech = undefined;
    this.#state = QUIET;
    if (!speech) return;
    speech.work.abort();
    speech.transcript.abandon();
    this.#parts.emit({ type: "dropped" });
  }

  #fail(error: unknown): void {
    if (this.#closed) return;
    this.#abandon();
    this.#parts.emit({ type: "failed", error });
  }
}
