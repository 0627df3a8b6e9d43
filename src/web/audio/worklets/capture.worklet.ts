import { encodeMicFrame } from "../../../protocol/audio-frames.ts";
import { createDecimator } from "./decimator.ts";
import type { CapturedFrame } from "./messages.ts";
import { peakOf } from "./peak.ts";

/** An input with nothing playing into it has no channels. */
const SILENT_BLOCK = new Float32Array(128);
const QUIETEST_SAMPLE = 1 / 32_768;

/** Input 0 is the microphone and input 1 is all that the app plays, so the two share one clock. */
class Capture extends AudioWorkletProcessor {
  readonly #decimateMic = createDecimator();
  readonly #decimatePlayed = createDecimator();
  #closed = false;

  constructor() {
    super();
    this.port.onmessage = () => {
      this.#closed = true;
    };
  }

  process([micInput, playedInput]: Float32Array[][]): boolean {
    const mic = this.#decimateMic(micInput?.[0] ?? SILENT_BLOCK);
    const played = this.#decimatePlayed(playedInput?.[0] ?? SILENT_BLOCK);
    if (mic && played) {
      const bytes = encodeMicFrame(peakOf(played) < QUIETEST_SAMPLE ? { mic } : { mic, played });
      this.port.postMessage({ bytes, peak: peakOf(mic) } satisfies CapturedFrame, [bytes.buffer]);
    }
    return !this.#closed;
  }
}

registerProcessor("capture", Capture);
