import type { SpeechFrame } from "../../../protocol/audio-frames.ts";
import type { PlaybackAction } from "../../../protocol/socket.ts";
import { sampleAt } from "./interpolate.ts";
import { CONTEXT_RATE, type Progress } from "./messages.ts";

const GAINS: Record<PlaybackAction, number> = { resume: 1, duck: 0.25, pause: 0, stop: 0 };
/** A full swing takes 20 ms: too slow to click, too quick to notice. */
const GAIN_STEP = 1 / (0.02 * CONTEXT_RATE);
/** About what was said under the ducking that came before a pause. */
const REWIND_MS = 400;
const REPORT_EVERY_MS = 100;

interface Chunk extends SpeechFrame {
  position: number;
  /** Undefined until it starts. Never goes back, since what a rewind repeats was heard already. */
  reportedMs?: number;
  stopped?: boolean;
}

/** Plays chunks back to back, sample by sample, and says how far it got. */
export class SpeechQueue {
  #chunks: Chunk[] = [];
  /** Kept by reply, since an order may arrive before or between that reply's chunks. */
  readonly #orders = new Map<number, PlaybackAction>();
  /** Undefined after silence, when a chunk starts at full strength to keep its first consonant. */
  #gain: number | undefined;
  readonly #report: (progress: Progress) => void;

  constructor(report: (progress: Progress) => void) {
    this.#report = report;
  }

  push(frame: SpeechFrame): void {
    if (this.#orders.get(frame.reply) !== "stop") this.#chunks.push({ ...frame, position: 0 });
  }

  control(reply: number, action: PlaybackAction): void {
    const before = this.#orders.get(reply);
    if (before === "stop" || (before === "pause" && action === "duck")) return;
    this.#orders.set(reply, action);
    if (action === "stop") this.#stop((chunk) => chunk.reply === reply);
    const [head] = this.#chunks;
    if (action === "resume" && head?.reply === reply && this.#gain === 0)
      head.position = Math.max(0, head.position - (REWIND_MS / 1000) * head.sampleRate);
  }

  /** Forgets every reply: a restarted server numbers them from the beginning again. */
  clear(): void {
    this.#stop(() => true);
    this.#orders.clear();
  }

  render(output: Float32Array): void {
    let written = 0;
    while (written < output.length) {
      const [head] = this.#chunks;
      if (!head) {
        this.#gain = undefined;
        return;
      }
      written = this.#play(head, output, written);
      if (head.stopped && (this.#gain === 0 || head.position >= head.samples.length)) this.#gain = undefined;
      else if (head.position >= head.samples.length) this.#progress(head, true);
      else return;
      this.#chunks.shift();
    }
  }

  /** The chunk that is sounding stays just long enough to fade out. */
  #stop(matches: (chunk: Chunk) => boolean): void {
    const [head] = this.#chunks;
    if (head && matches(head)) head.stopped = true;
    this.#chunks = this.#chunks.filter((chunk) => chunk === head || !matches(chunk));
  }

  #play(chunk: Chunk, output: Float32Array, from: number): number {
    const target = chunk.stopped ? 0 : GAINS[this.#orders.get(chunk.reply) ?? "resume"];
    let gain = this.#gain ?? target;
    let index = from;
    for (; index < output.length && chunk.position < chunk.samples.length && gain + target > 0; index++) {
      gain = gain < target ? Math.min(target, gain + GAIN_STEP) : Math.max(target, gain - GAIN_STEP);
      output[index] = gain * sampleAt(chunk.samples, chunk.position);
      chunk.position += chunk.sampleRate / CONTEXT_RATE;
    }
    this.#gain = gain;
    if (index > from && !chunk.stopped) this.#progress(chunk, false);
    return index;
  }

  #progress(playing: Chunk, finished: boolean): void {
    const { reply, chunk, position, samples, sampleRate, reportedMs } = playing;
    const ms =
      reportedMs === undefined && !finished ? 0 : (Math.min(position, samples.length) / sampleRate) * 1000;
    if (!finished && reportedMs !== undefined && ms < reportedMs + REPORT_EVERY_MS) return;
    playing.reportedMs = ms;
    this.#report({ reply, chunk, ms: Math.round(ms), finished });
  }
}
