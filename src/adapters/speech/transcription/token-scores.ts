/** Feeds tokens to the decoder, after those it has had, and returns the score of each next token. */
export type Step = (tokens: number[]) => Promise<Float32Array>;

export function bestOf(scores: Float32Array): number {
  let best = 0;
  for (let token = 1; token < scores.length; token++) {
    if ((scores[token] ?? 0) > (scores[best] ?? 0)) best = token;
  }
  return best;
}

export function logProbability(scores: Float32Array, token: number): number {
  const own = scores[token] ?? 0;
  let sum = 0;
  for (let other = 0; other < scores.length; other++) {
    const gap = (scores[other] ?? 0) - own;
    // Nearly all are too unlikely to matter, and `exp` is most of the cost.
    if (gap > -14) sum += Math.exp(gap);
  }
  return -Math.log(sum);
}
