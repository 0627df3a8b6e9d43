/** Turns a text into a vector of length 1, close to those of texts that mean much the same. */
export interface Embedder {
  /** Whether there is a model, loaded or not. */
  installed(): Promise<boolean>;
  /** Resolves once `embed` is quick; to false when there is no model. */
  load(): Promise<boolean>;
  embed(text: string, signal: AbortSignal): Promise<Float32Array>;
}
