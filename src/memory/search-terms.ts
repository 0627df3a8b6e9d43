import { wordsOf } from "../core/phrases.ts";

const MOST_TERMS = 24;

const COMMON_WORDS = new Set(
  `a about again all also am an and any are as at be been but by can could did do does dont for from had has have he
  her hers hey him his how i id if im in into is it its ive just know me mine my of ok okay on or our please player
  players remember said say she should so some tell than that thats the their them then there these they this those
  to told us was we were what whats when where wheres which who whos why will with would you your youre`.split(
    /\s+/,
  ),
);

/** The words that carry a text's meaning. A possessive counts as its noun. */
export const keyTerms = (text: string): string[] =>
  [...new Set(wordsOf(text.replace(/(?<=\p{L})['’]s\b/giu, "")))].filter((word) => !COMMON_WORDS.has(word));

/** Quoting keeps a player's AND, NEAR or * from being read as FTS5 syntax. An empty phrase matches nothing. */
const quoted = (term = "") => `"${term.replaceAll('"', '""')}"`;

export const anyTermQuery = (terms: string[]): string =>
  terms.slice(0, MOST_TERMS).map(quoted).join(" OR ") || quoted();

/** Every word, as far as it has been typed. */
export const prefixQuery = (text: string): string =>
  text
    .split(/\s+/, MOST_TERMS)
    .map((word) => `${quoted(word)}*`)
    .join(" ");

/** Five letters are enough to tell that "weapons" and "weapon", or "favourite" and "favorite", are alike. */
const stem = (word: string) => word.replace(/s$/, "").replace("our", "or").slice(0, 5);

/** The share of `terms` that the text has, from 0 to 1. */
export function coverage(terms: string[], text: string): number {
  const present = new Set(keyTerms(text).map(stem));
  return terms.filter((term) => present.has(stem(term))).length / Math.max(1, terms.length);
}
