/** Small models invent and miscopy, so what they write is held against what they were given. */
import { keyTerms } from "../recall/search-terms.ts";

const FILLER =
  /^(?:now|really|actually|finally|currently|still|very|quite|way|btw|well|oh|um|uh|yeah|yes|anyway|basically|called|named|user|got|not|no|never|any|more|anymore|longer|\p{L}+n't)$/u;
const DENIAL = /\b(?:not|no|never|none|nothing|without|cannot|dont|cant|wont|didnt)\b|n['’]t\b/i;
const HAN_OR_KANA = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const SMALL_NUMBERS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const IN_WORDS = new RegExp(`\\b(?:${SMALL_NUMBERS.join("|")})\\b`, "gi");

const sentences = new Intl.Segmenter(undefined, { granularity: "sentence" });

export const sentencesOf = (text: string): string[] =>
  [...sentences.segment(text)].map(({ segment }) => segment.trim()).filter(Boolean);

/** "Twelve" is 12, and in a script with no spaces each letter counts as a word. */
const comparable = (text: string) =>
  text
    .replace(IN_WORDS, (word) => String(SMALL_NUMBERS.indexOf(word.toLowerCase())))
    .replace(/(?<=\d),(?=\d{3})/g, "")
    .replace(HAN_OR_KANA, " $& ");

/** The words that say what a text is about. Whether it is denied is for `denies`. */
export const termsOf = (text: string): string[] =>
  keyTerms(comparable(text)).filter((term) => !FILLER.test(term));

export const denies = (text: string): boolean => DENIAL.test(text);

/** "Crossed" is "cross", and "moving" is "move". */
export const stemsOf = (text: string): string[] =>
  termsOf(text).map((term) =>
    term.replace(/(?<=\p{L}{3})(?:ing|ed|es|e|(?<!s)s)$/u, "").replace(/(\p{L})\1$/u, "$1"),
  );

/** The share of the claim's terms that the source has, from 0 to 1. */
export function shareIn(claim: string, source: string): number {
  const [wanted, present] = [stemsOf(claim), new Set(stemsOf(source))];
  return wanted.filter((stem) => present.has(stem)).length / Math.max(1, wanted.length);
}

const numbersIn = (text: string): string[] => comparable(text).match(/\d+/g) ?? [];
const namesIn = (text: string) =>
  termsOf(text.match(/(?<=[\p{L}\p{N},] )\p{Lu}[\p{L}'’]+/gu)?.join(" ") ?? "");

/** Every name and number of the claim is in the source, letter for letter, and so is that share of its other terms. */
export function isGrounded(claim: string, source: string, share: number): boolean {
  const [numbers, terms] = [new Set(numbersIn(source)), new Set(termsOf(source))];
  return (
    shareIn(claim, source) >= share &&
    numbersIn(claim).every((number) => numbers.has(number)) &&
    namesIn(claim).every((name) => terms.has(name))
  );
}

/** The source has all of the claim's terms in the same order, and denies them only if the claim does. */
export function implies(source: string, claim: string): boolean {
  const rest = stemsOf(source);
  const inOrder = stemsOf(claim).every((stem) => rest.splice(0, rest.indexOf(stem) + 1).length > 0);
  return inOrder && isGrounded(claim, source, 1) && denies(source) === denies(claim);
}
