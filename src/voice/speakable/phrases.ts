import { AUXILIARIES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS, PRONOUNS, wordSet } from "./english-words.ts";

/** How natural a pause is, from a last resort up to the start of a new clause. */
export const PAUSE = {
  anywhere: 1,
  beforeNounOrVerb: 2,
  beforePreposition: 3,
  beforeConjunction: 4,
} as const;

const FOREIGN_LINKS = wordSet(`y pero porque para cuando que con et mais pour avec dans qui und aber oder
  weil wenn mit e mas com quando perché и но чтобы который और लेकिन ثم لكن`);
/** Words that lean on the next one. */
const LEANING = wordSet(`of not very more most such even just only right up out next close due as want wants
  need needs going able used got try trying order rather instead how what`);

const MIN_WORDS_BEFORE = 3;
const isName = (word: string): boolean => /^[\p{Lu}\p{Co}]/u.test(word) && !/^I(?:$|['’])/.test(word);
const isNumber = (word: string): boolean =>
  /\d|^(?:one|two|three|four|five|ten|hundred|thousand)$/.test(word);

/** `words` are all whole, but for the last. */
function pauseBefore(words: string[], index: number): number {
  const [previous = "", current = ""] = [words[index - 1], words[index]];
  const [left, right] = [previous.toLowerCase().replace("’", "'"), current.toLowerCase()];
  const leans = [DETERMINERS, CONJUNCTIONS, PREPOSITIONS, LEANING].some((group) => group.has(left));
  if (leans || /[^\p{L}\p{M}\p{N}\p{Co}%)"”]$/u.test(previous) || right === "of") return 0;
  if (right === "to" && AUXILIARIES.has(left)) return 0;
  if (current.startsWith("(")) return PAUSE.beforeConjunction;

  // "Ori and the Blind Forest" and "5 to 10" are one thing each; an unseen word might make them so.
  const content = words
    .slice(index)
    .find((word) => !/^(?:the|a|and|or|in|to|on|at|for|by|from|with)$/.test(word));
  if (isName(previous) && (!content || isName(content))) return 0;
  if (isNumber(previous) && (!content || isNumber(content))) return 0;

  if (CONJUNCTIONS.has(right) && right !== "that") return PAUSE.beforeConjunction;
  if (PREPOSITIONS.has(right) || FOREIGN_LINKS.has(right) || right === "that") return PAUSE.beforePreposition;
  if (isNumber(previous) || /'s$/.test(left)) return 0;
  if (DETERMINERS.has(right) || (AUXILIARIES.has(right) && !PRONOUNS.has(left)))
    return PAUSE.beforeNounOrVerb;
  if (AUXILIARIES.has(left) || PRONOUNS.has(left)) return 0;
  // Articles are short in every language.
  return previous.length > 3 && !isNumber(current) && /^[\p{L}\p{Co}]/u.test(current) ? PAUSE.anywhere : 0;
}

/** The offset of the most natural pause that is at least as good as `worst`; the latest of equals. */
export function bestPause(text: string, worst: number): number | undefined {
  const words = text.split(" ");
  let best: { quality: number; at: number } | undefined;
  let at = -1;
  for (const [index, word] of words.slice(0, -1).entries()) {
    const quality = index >= MIN_WORDS_BEFORE ? pauseBefore(words, index) : 0;
    if (quality >= (best?.quality ?? worst)) best = { quality, at };
    at += word.length + 1;
  }
  return best?.at;
}

let segmenter: Intl.Segmenter | undefined;

/** For scripts written without spaces. The last word may be unfinished, so the cut comes before it. */
export function lastWordStart(text: string): number {
  segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
  const starts = [...segmenter.segment(text)].filter((word) => word.isWordLike).map((word) => word.index);
  return starts.at(-2) || starts.at(-1) || text.length;
}
