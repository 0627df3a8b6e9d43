/**
 * Word error rate. Both sides go through the same normaliser, which forgives only differences of
 * writing that cannot be heard:
 *
 * - case, accents and punctuation; a hyphen is a space, and apostrophes are dropped
 * - whole numbers below a billion, decimals and "%", which become words ("1,200" is "one thousand two hundred")
 * - the titles Mr, Mrs and Dr, and "OK"
 *
 * Spellings ("favourite", "favorite"), compounds and contractions are not forgiven.
 */

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SCALES = [
  [1_000_000, "million"],
  [1_000, "thousand"],
  [100, "hundred"],
] as const;
const SPELLED_OUT = new Map(Object.entries({ mr: "mister", mrs: "missus", dr: "doctor", ok: "okay" }));

function inWords(value: number): string {
  if (value < 20) return SMALL[value] ?? "";
  const [size, name] = SCALES.find(([least]) => value >= least) ?? [10, ""];
  const count = Math.floor(value / size);
  const head = name ? `${inWords(count)} ${name}` : TENS[count - 2];
  return value % size ? `${head} ${inWords(value % size)}` : `${head}`;
}

export function normalisedWords(text: string): string[] {
  const spoken = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]|(?<=\d),(?=\d{3})/gu, "")
    .replace(/(?<=\d)\.(\d+)/g, (_, digits: string) => ` point ${[...digits].join(" ")}`)
    .replace(/\d{1,9}/g, (digits) => ` ${inWords(Number(digits))} `)
    .replaceAll("%", " percent ");
  return (spoken.match(/\p{L}+/gu) ?? []).map((word) => SPELLED_OUT.get(word) ?? word);
}

/** The fewest substitutions, insertions and deletions that turn one into the other. */
function editDistance(said: string[], heard: string[]): number {
  let row = Array.from({ length: heard.length + 1 }, (_, index) => index);
  for (const [line, word] of said.entries()) {
    const next = [line + 1];
    for (const [column, other] of heard.entries()) {
      const [diagonal = 0, above = 0] = row.slice(column, column + 2);
      next.push(Math.min(diagonal + Number(word !== other), above + 1, (next[column] ?? 0) + 1));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}

/** All errors over all words said, as a fraction: a long clip weighs more than a short one. */
export function wordErrorRate(clips: { said: string; heard: string }[]): number {
  let errors = 0;
  let words = 0;
  for (const clip of clips) {
    const said = normalisedWords(clip.said);
    errors += editDistance(said, normalisedWords(clip.heard));
    words += said.length;
  }
  if (words === 0) throw new Error("A word error rate needs at least one word that was said.");
  return errors / words;
}
