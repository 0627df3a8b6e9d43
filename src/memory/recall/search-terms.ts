export const MOST_TERMS = 24;

const COMMON_WORDS = new Set(
  `a about again all also am an and any are as at be been but by can could did do does dont for from had has have he
  her hers hey him his how i id if im in into is it its ive just know me mine my of ok okay on or our please player
  players remember said say she should so some tell than that thats the their them then there these they this those
  to told us was we were what whats when where wheres which who whos why will with would you your youre
  的 了 是 在 我 你 他 她 它 们 吗 呢 吧 啊 和 也 都 很 就 有 这 那 个 我的 你的 我们 你们 他们 这个 那个 什么 怎么 哪里 哪 谁
  记得 我是 我在 私 僕 俺 何 です ます でした ました から まで これ それ あれ この その どこ なに いる ある する した って`.split(
    /\s+/,
  ),
);

/** Scripts written without spaces. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const UNSPACED_RUN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+/gu;
/** One alone is a particle or an ending. */
const LONE_KANA = /^[\p{sc=Hiragana}ー]$/u;
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
const spaced = (run: string) => ` ${Array.from(segmenter.segment(run), ({ segment }) => segment).join(" ")} `;

/** An apostrophe stays inside its word, as in "Lae'zel". */
const WORD = /[\p{L}\p{M}\p{N}]+(?:'[\p{L}\p{M}]+)*/gu;

const folded = (text: string) => text.normalize("NFKC").toLowerCase().replaceAll("’", "'");

/** The words that carry a text's meaning. A possessive counts as its noun. */
export function keyTerms(text: string): string[] {
  const words = folded(text).replace(UNSPACED_RUN, spaced).match(WORD) ?? [];
  const terms = new Set(words.map((word) => word.replace(/'s$/, "")));
  return [...terms].filter((term) => !COMMON_WORDS.has(term.replaceAll("'", "")) && !LONE_KANA.test(term));
}

/** Quoting keeps a player's AND, NEAR or * from being read as FTS5 syntax. An empty phrase matches nothing. */
export const quoted = (term = ""): string => `"${term.replaceAll('"', '""')}"`;

/** Every word, as far as it has been typed. */
export const prefixQuery = (text: string): string =>
  text
    .split(/[\s\p{Cc}]+/u)
    .filter(Boolean)
    .slice(0, MOST_TERMS)
    .map((word) => `${quoted(word)}*`)
    .join(" ") || quoted();

/** Without accents or apostrophes. */
export const plainLetters = (word: string): string => word.normalize("NFD").replace(/[\u0300-\u036f']/g, "");

/** Five letters are enough to tell that "weapons" and "weapon", or "favourite" and "favorite", are alike. */
const stem = (word: string) => plainLetters(word).replace(/s$/, "").replace("our", "or").slice(0, 5);

/** The share of `terms` that the text has, from 0 to 1. */
export function coverage(terms: string[], text: string): number {
  const whole = folded(text);
  const present = new Set(keyTerms(whole.replace(UNSPACED_RUN, " ")).map(stem));
  // Where such a word ends depends on the sentence around it, so it is looked for as letters.
  const has = (term: string) => (UNSPACED.test(term) ? whole.includes(term) : present.has(stem(term)));
  return terms.filter(has).length / Math.max(1, terms.length);
}
