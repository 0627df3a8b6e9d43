export interface Recognition {
  text: string;
  /** The mean log-probability of its tokens: 0 is certain. */
  confidence: number;
}

/** Takes 16 kHz samples, no more than 30 seconds of them. */
export type Recognizer = (samples: Float32Array, signal?: AbortSignal) => Promise<Recognition>;
