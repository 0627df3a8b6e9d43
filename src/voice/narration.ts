import type { Clock } from "../core/clock.ts";
import { Fault } from "../core/fault.ts";
import { durationMs, type Synthesizer } from "../core/speech.ts";
import type { Stopwatch } from "../core/stopwatch.ts";
import type { SpeechFrame } from "../protocol/audio-frames.ts";
import type { PlaybackAction } from "../protocol/socket.ts";
import { heardText, type PlayedChunk } from "./heard-text.ts";
import { prepareVoice } from "./read-aloud.ts";
import type { VoiceSettings } from "./settings.ts";
import { countWords, createChunker, detectLanguage, type SpeechChunk } from "./speakable/index.ts";

/** Whatever plays the audio. It reports back through `Narration.played`. */
export interface Speaker {
  /** The sound goes to a file, where nobody is kept waiting. */
  recorded?: true;
  play(frame: SpeechFrame): void;
  control(reply: number, action: PlaybackAction): void;
}

export interface NarrationParts {
  id: number;
  /** Absent when the reply is only shown. */
  speaker: Speaker | undefined;
  synthesizer: Synthesizer;
  settings(): VoiceSettings;
  clock: Clock;
  stopwatch: Stopwatch;
  signal: AbortSignal;
  /** Another chunk has been heard to its end, or playback has begun. */
  onProgress(): void;
  /** The rest of the reply will be shown and not spoken, for this reason. */
  onSilenced(reason: unknown): void;
}

/** Playback is reported ten times a second, so this much silence means that the window is gone or stuck. */
const REPORT_WITHIN_MS = 5_000;
/** Synthesis stays only this far ahead of playback: it spares the game a burst, and "slower" takes hold soon. */
const AHEAD_MS = 5_000;
/** Fewer words do not show a reply's language: "Hola!" may open an English one, and "No," a Spanish one. */
const LANGUAGE_WORDS = 4;

/** Speaks one reply while it is being written, and knows how much of it has been heard. */
export class Narration {
  /** Every chunk's words, in order, whether or not there is a voice to say them. */
  readonly spoken: string[] = [];
  readonly #parts: NarrationParts;
  readonly #chunker: ReturnType<typeof createChunker>;
  readonly #chunks: PlayedChunk[] = [];
  readonly #awaitingLanguage: SpeechChunk[] = [];
  readonly #unsent: SpeechFrame[] = [];
  readonly #ready = Promise.withResolvers<void>();
  readonly #finished = Promise.withResolvers<void>();
  #speaker: Speaker | undefined;
  #text = "";
  #language: Promise<string> | undefined;
  #synthesis: Promise<void> = Promise.resolve();
  #committed = false;
  #paused = false;
  #complete = false;
  /** The timings are those of the answer, however many acknowledgements come before it. */
  #interjections = 0;
  #endFirstClause: (() => void) | undefined;
  #endPlayback: (() => void) | undefined;
  #cancelWatchdog = () => {};
  #wakeSynthesis = () => {};

  constructor(parts: NarrationParts) {
    this.#parts = parts;
    this.#speaker = parts.speaker;
    this.#chunker = createChunker({ pronunciations: parts.settings().pronunciations });
    parts.signal.addEventListener("abort", () => {
      if (this.#committed) this.#speaker?.control(parts.id, "stop");
      this.#watch();
      this.#finished.resolve();
    });
  }

  /** Resolves once a commit would give the player something at once. */
  get ready(): Promise<void> {
    return this.#ready.promise;
  }

  /** All that has been written. */
  get text(): string {
    return this.#text;
  }

  /** What the player has heard of it, or has been shown when it is not spoken. */
  get heard(): string {
    if (!this.#speaker || (this.#complete && this.#unplayedMs === 0)) return this.#text.trim();
    return heardText(this.#text, this.#chunks);
  }

  /** Whether the player has had anything of it. */
  get begun(): boolean {
    return this.#speaker ? this.audible : this.#text !== "";
  }

  get audible(): boolean {
    return this.#speaker !== undefined && this.#chunks[0]?.playedMs !== undefined;
  }

  /** The last chunk is playing, and it is a question. */
  get asking(): boolean {
    return this.#complete && this.#chunks.at(-1)?.playedMs !== undefined && /\?\W*$/.test(this.#text);
  }

  /** The words that could be coming back through the microphone. */
  get recentWords(): string {
    const begun = this.#chunks.filter(({ playedMs }) => playedMs !== undefined);
    return begun
      .slice(-2)
      .map(({ speech }) => speech)
      .join(" ");
  }

  push(text: string): void {
    this.#endFirstClause ??= this.#parts.stopwatch.begin("first_clause");
    this.#text += text;
    if (!this.#speaker) this.#ready.resolve();
    for (const chunk of this.#chunker.push(text)) this.#enqueue(chunk);
  }

  /** Speaks what is pending without waiting for the rest of its sentence. */
  flush(): void {
    for (const chunk of this.#chunker.flush()) this.#enqueue(chunk);
    this.#speakWaiting(true);
  }

  /** Says something that is no part of the reply's text, such as "one moment". */
  interject(speech: string): void {
    if (this.#speaker && !this.#speaker.recorded)
      this.#synthesize({ speech, end: this.#text.length }, Promise.resolve("en"), { interjected: true });
  }

  /** Until now the reply was a draft, and nothing has been played. */
  commit(): void {
    this.#committed = true;
    this.#send();
  }

  control(action: Exclude<PlaybackAction, "stop">): void {
    if (this.#parts.signal.aborted) return;
    this.#paused = action === "pause";
    this.#speaker?.control(this.#parts.id, action);
    this.#send();
  }

  played(index: number, ms: number, finished: boolean): void {
    const chunk = this.#chunks[index];
    if (!chunk || this.#parts.signal.aborted) return;
    const first = !this.audible;
    for (const earlier of this.#chunks.slice(0, index)) earlier.playedMs = earlier.durationMs;
    // A resumed chunk starts a little way back, but what was heard stays heard.
    chunk.playedMs = finished
      ? chunk.durationMs
      : Math.max(chunk.playedMs ?? 0, Math.min(ms, chunk.durationMs - 1));
    if (index >= this.#interjections) this.#endPlayback?.();
    if (first || finished) this.#parts.onProgress();
    this.#watch();
  }

  /** Gives up speaking; the text counts as shown. */
  silence(reason?: unknown): void {
    if (!this.#speaker || this.#parts.signal.aborted) return;
    if (this.#committed) this.#speaker.control(this.#parts.id, "stop");
    this.#speaker = undefined;
    if (reason) this.#parts.onSilenced(reason);
    this.#watch();
  }

  /** No more text will come. Resolves when all of it has been heard, or the reply is cancelled. */
  finish(): Promise<void> {
    this.flush();
    void this.#synthesis.then(() => {
      // A cancelled reply runs out of chunks too, without having been heard.
      this.#complete = !this.#parts.signal.aborted;
      this.#watch();
    });
    return this.#finished.promise;
  }

  get #unplayedMs(): number {
    return this.#chunks.reduce((total, { durationMs, playedMs = 0 }) => total + (durationMs - playedMs), 0);
  }

  #enqueue(chunk: SpeechChunk): void {
    this.#endFirstClause?.();
    if (!this.#parts.speaker) this.spoken.push(chunk.speech);
    this.#awaitingLanguage.push(chunk);
    const settled = this.#language !== undefined || countWords(this.#text.trim()) >= LANGUAGE_WORDS;
    // An opening that looks English is spoken at once, and decides nothing for the rest.
    if (settled || detectLanguage(this.#text) === "en") this.#speakWaiting(settled);
  }

  #speakWaiting(settled: boolean): void {
    for (const chunk of this.#awaitingLanguage.splice(0)) {
      if (!this.#speaker) return;
      const language = this.#language ?? prepareVoice(this.#text, this.#parts.synthesizer);
      if (settled) this.#language = language;
      this.#synthesize(chunk, language);
    }
  }

  #synthesize(chunk: SpeechChunk, language: Promise<string>, { interjected = false } = {}): void {
    const { id, synthesizer, settings, signal, stopwatch } = this.#parts;
    const endSynthesis = this.spoken.length === 0 && !interjected ? stopwatch.begin("synthesis") : undefined;
    this.#synthesis = Promise.all([language, this.#synthesis])
      .then(async ([language]) => {
        while (this.#speaker && !signal.aborted && this.#unplayedMs > AHEAD_MS) {
          await new Promise<void>((resolve) => {
            this.#wakeSynthesis = resolve;
          });
        }
        if (!this.#speaker || signal.aborted) return;
        const sound = await synthesizer.synthesize(
          chunk.speech,
          { language, speed: settings().narration_speed },
          signal,
        );
        if (sound.samples.length === 0) return;
        if (this.spoken.length === 0) endSynthesis?.();
        if (interjected) this.#interjections++;
        else this.spoken.push(chunk.speech);
        this.#unsent.push({ ...sound, reply: id, chunk: this.#chunks.length });
        this.#chunks.push({ ...chunk, durationMs: durationMs(sound) });
        this.#ready.resolve();
        this.#send();
      })
      .catch((error) => this.silence(error));
  }

  #send(): void {
    if (this.#committed && !this.#paused && !this.#parts.signal.aborted) {
      for (const frame of this.#unsent.splice(0)) {
        if (frame.chunk >= this.#interjections) this.#endPlayback ??= this.#parts.stopwatch.begin("playback");
        this.#speaker?.play(frame);
      }
    }
    this.#watch();
  }

  /** Called after every change, to move on whatever was waiting for one. */
  #watch(): void {
    this.#wakeSynthesis();
    this.#cancelWatchdog();
    if (!this.#speaker || this.#unplayedMs === 0) {
      if (this.#complete) this.#finished.resolve();
    } else if (this.#committed && !this.#paused && !this.#parts.signal.aborted) {
      this.#cancelWatchdog = this.#parts.clock.after(REPORT_WITHIN_MS, () => {
        const advice =
          "The window stopped playing sound, so this reply is shown only. Check the output device in Settings.";
        this.silence(new Fault("unavailable", "playback_stalled", advice));
      });
    }
  }
}
