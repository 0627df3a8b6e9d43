/** People say "no, no, no" and "wait, wait", so a loop is both several rounds and many tokens long. */
const MIN_ROUNDS = 3;
const MIN_LOOP_TOKENS = 12;

/** How many tokens to drop when `tokens` ends in a loop, so that one round of it stays; otherwise 0. */
export function loopLength(tokens: readonly number[]): number {
  for (let period = 1; period * MIN_ROUNDS <= tokens.length; period++) {
    let repeated = 0;
    while (
      repeated + period < tokens.length &&
      tokens.at(-1 - repeated) === tokens.at(-1 - repeated - period)
    ) {
      repeated++;
    }
    if (repeated + period >= Math.max(MIN_LOOP_TOKENS, period * MIN_ROUNDS)) return repeated;
  }
  return 0;
}
