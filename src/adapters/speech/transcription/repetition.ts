/** People say "no, no, no" and "wait, wait", so a loop is both several rounds and many tokens long. */
const MIN_ROUNDS = 3;
const MIN_LOOP_TOKENS = 12;

/**
 * How many tokens to drop when `tokens` ends in a loop, so that one round of it stays; otherwise 0.
 * `overran` means that there are more tokens than the audio can hold, so any repetition is a loop.
 */
export function loopLength(tokens: readonly number[], overran = false): number {
  const [minRounds, minTokens] = overran ? [2, 2] : [MIN_ROUNDS, MIN_LOOP_TOKENS];
  for (let period = 1; period * minRounds <= tokens.length; period++) {
    let repeated = 0;
    while (
      repeated + period < tokens.length &&
      tokens.at(-1 - repeated) === tokens.at(-1 - repeated - period)
    ) {
      repeated++;
    }
    if (repeated + period >= Math.max(minTokens, period * minRounds)) return repeated;
  }
  return 0;
}
