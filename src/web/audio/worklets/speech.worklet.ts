import type { SpeechCommand, SpeechReport } from "./messages.ts";
import { peakOf } from "./peak.ts";
import { SpeechQueue } from "./speech-queue.ts";

/** About 20 readings a second, enough to move a mouth. */
const BLOCKS_PER_LEVEL = 18;

/** Runs on the audio clock, which a hidden window does not slow as it does timers. */
class Speech extends AudioWorkletProcessor {
  readonly #queue = new SpeechQueue((progress) => this.#post({ type: "played", ...progress }));
  #blocks = 0;
  #peak = 0;
  #lastPeak = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<SpeechCommand>) => {
      if (data.type === "chunk") this.#queue.push(data.frame);
      else if (data.type === "control") this.#queue.control(data.reply, data.action);
      else this.#queue.clear();
    };
  }

  process(_inputs: Float32Array[][], [channels]: Float32Array[][]): boolean {
    const output = channels?.[0];
    if (!output) return true;
    this.#queue.render(output);
    this.#peak = Math.max(this.#peak, peakOf(output));
    if (++this.#blocks % BLOCKS_PER_LEVEL === 0) {
      if (this.#peak !== this.#lastPeak) this.#post({ type: "level", peak: this.#peak });
      this.#lastPeak = this.#peak;
      this.#peak = 0;
    }
    return true;
  }

  #post(report: SpeechReport): void {
    this.port.postMessage(report);
  }
}

registerProcessor("speech", Speech);
