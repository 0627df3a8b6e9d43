import { folded } from "../filter.ts";

const SEGMENTER = new Intl.Segmenter(undefined, { granularity: "word" });
const SHORTEST_WORD = 5;
/** A word in more texts than this says nothing about any two of them. A name stays telling for longer. */
const MOST_TEXTS = { word: 4, name: 12 };
/** Scripts with no capitals, whose words are short. */
const DENSE_SCRIPT = /^[\p{Script=Han}\p{Script=Katakana}\p{Script=Hangul}ー]{2,}$/u;
const EVERYDAY = new Set(
  `about above after again almost along already always another anything around because before behind being below
  between called cannot could doesn't during either enjoys every everything favorite favourite first found games
  going great hates having inside instead keeps later likes little lives loves makes might named needs never
  night nothing often other people plans played player playing plays please prefer prefers rather really right
  second should since something still takes their there these thing things think those though three through
  times today under until using usually wanted wants where which while without works would years the i'm i've
  i'll i'd`.split(/\s+/),
);

export interface Overlap {
  /** As it is first written. */
  word: string;
  /** Indexes of the texts that have it. */
  texts: number[];
}

/** The names and uncommon words that some of the texts share: names first, and then the rarest. */
export function sharedWords(texts: string[]): Overlap[] {
  const seen = new Map<string, { word: string; isName: boolean; texts: Set<number> }>();
  for (const [index, text] of texts.entries()) {
    let opensSentence = true;
    for (const { segment, isWordLike } of SEGMENTER.segment(text)) {
      if (!isWordLike) {
        opensSentence ||= /[.!?:\n]/.test(segment);
        continue;
      }
      const word = segment.replace(/['’]s$/, "");
      const key = folded(word);
      const entry = seen.get(key) ?? { word, isName: false, texts: new Set() };
      entry.isName ||= !opensSentence && /^\p{Lu}./u.test(word);
      entry.texts.add(index);
      if (/^\p{L}/u.test(word) && !EVERYDAY.has(key)) seen.set(key, entry);
      opensSentence = false;
    }
  }
  return [...seen.values()]
    .filter(({ word, isName }) => isName || word.length >= SHORTEST_WORD || DENSE_SCRIPT.test(word))
    .filter(({ isName, texts: { size } }) => size > 1 && size <= MOST_TEXTS[isName ? "name" : "word"])
    .sort((a, b) => Number(b.isName) - Number(a.isName) || a.texts.size - b.texts.size)
    .map(({ word, texts }) => ({ word, texts: [...texts] }));
}
