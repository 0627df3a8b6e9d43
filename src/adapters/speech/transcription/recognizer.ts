export interface Recognition {
  text: string;
  /** The mean log-probability of its tokens: 0 is certain. */
  confidence: number;
}

/** Takes 16 kHz samples, no more than 30 seconds of them, and words that they may well open with. */
export type Recognizer = (
  samples: Float32Array,
  expected?: string,
  signal?: AbortSignal,
) => Promise<Recognition>;
