const BLANK = 0;
/**
 * The model learnt mostly from Chinese and often lets a space lose narrowly to "no character". Within a
 * word it gives a space almost no chance, so a modest one is enough.
 */
const LIKELY_SPACE = 0.1;

/**
 * Turns the recogniser's output into text. `chances` holds a row for each step along the line, with a
 * column for each of `alphabet`, which starts with the blank and ends with the space.
 */
export function spellLine(chances: Float32Array, alphabet: string[]): { text: string; confidence: number } {
  const space = alphabet.length - 1;
  let text = "";
  let total = 0;
  let letters = 0;
  let previous = BLANK;
  let spaceChance = 0;
  for (let start = 0; start < chances.length; start += alphabet.length) {
    const row = chances.subarray(start, start + alphabet.length);
    let best = BLANK;
    for (let column = 1; column < row.length; column++)
      if ((row[column] ?? 0) > (row[best] ?? 0)) best = column;
    if (best === BLANK || best === space || best === previous) spaceChance += row[space] ?? 0;
    else {
      text += (spaceChance > LIKELY_SPACE ? " " : "") + alphabet[best];
      total += row[best] ?? 0;
      letters++;
      spaceChance = 0;
    }
    previous = best;
  }
  // The model writes Chinese forms of commas, colons and brackets in English too.
  return { text: text.normalize("NFKC").trim(), confidence: letters ? total / letters : 0 };
}
