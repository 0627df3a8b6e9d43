export interface Word {
  /** In lower case, without apostrophes or Latin accents. */
  plain: string;
  /** Where it stands in the text. */
  start: number;
  end: number;
}

/** Scripts written without spaces give one word a character; digits are words of their own. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]\p{M}*|\p{Nd}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}]|(?<=\p{L})['’](?=\p{L}))+/gu;

const plainOf = (word: string) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/['’]|(?<=[\p{sc=Latin}\p{sc=Greek}е])\p{M}+/gu, "")
    .normalize("NFC");

export const locateWords = (text: string): Word[] =>
  Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    plain: plainOf(word),
    start: index,
    end: index + word.length,
  }));

export const plainWords = (text: string): string[] => locateWords(text).map(({ plain }) => plain);

/** Recognisers write sounds as "[music]", "(coughs)" or "*sighs*". */
export const withoutSoundLabels = (text: string): string =>
  text.replace(/\[[^\][]*\]|\([^()]*\)|\*[^*]*\*|<[^<>]*>/g, " ");

/** For word lists, which read best as running text. */
export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));
