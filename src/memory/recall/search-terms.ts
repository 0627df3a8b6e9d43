const MOST_TERMS = 24;

const COMMON_WORDS = new Set(
  `a about again all also am an and any are as at be been but by can could did do does dont for from had has have he
  her hers hey him his how i id if im in into is it its ive just know me mine my of ok okay on or our please player
  players remember said say she should so some tell than that thats the their them then there these they this those
  to told us was we were what whats when where wheres which who whos why will with would you your youre`.split(
    /\s+/,
  ),
);

/** Scripts written without spaces, of which the index sees a whole sentence as one word. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** An apostrophe stays inside its word: the index splits "Lae'zel" there, and would not find "laezel". */
const WORD = /[\p{L}\p{M}\p{N}]+(?:'[\p{L}\p{M}]+)*/gu;

/** The words that carry a text's meaning. A possessive counts as its noun. */
export function keyTerms(text: string): string[] {
  const words = text.normalize("NFKC").toLowerCase().replaceAll("’", "'").match(WORD) ?? [];
  const terms = new Set(words.map((word) => word.replace(/'s$/, "")));
  return [...terms].filter((term) => !COMMON_WORDS.has(term.replaceAll("'", "")));
}

/** Quoting keeps a player's AND, NEAR or * from being read as FTS5 syntax. An empty phrase matches nothing. */
const quoted = (term = "") => `"${term.replaceAll('"', '""')}"`;

export const anyTermQuery = (terms: string[]): string =>
  terms.slice(0, MOST_TERMS).map(quoted).join(" OR ") || quoted();

/** Every word, as far as it has been typed. */
export const prefixQuery = (text: string): string =>
  text
    .split(/[\s\p{Cc}]+/u)
    .filter(Boolean)
    .slice(0, MOST_TERMS)
    .map((word) => `${quoted(word)}*`)
    .join(" ") || quoted();

/** Five letters are enough to tell that "weapons" and "weapon", or "favourite" and "favorite", are alike. */
const stem = (word: string) =>
  word
    .normalize("NFD")
    .replace(/[\u0300-\u036f']|s$/g, "")
    .replace("our", "or")
    .slice(0, 5);

/** The share of `terms` that the text has, from 0 to 1. */
export function coverage(terms: string[], text: string): number {
  const present = new Set(keyTerms(text).map(stem));
  return terms.filter((term) => present.has(stem(term))).length / Math.max(1, terms.length);
}
