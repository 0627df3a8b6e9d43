import { distance } from "fastest-levenshtein";
import { type Sounds, soundsOf } from "./sounds.ts";
import { locateWords } from "./split.ts";

export interface PhraseMatch {
  before: string;
  after: string;
}

/** A recogniser may split a phrase into this many more words than it has. */
const EXTRA_WORDS = 3;
/** Shorter names must be heard exactly: too many words are one sound away from them. */
const SLIPS_FROM_LETTERS = 5;
/** One sound may differ for each this many letters. Words set off like a call are more likely to be one. */
const LETTERS_A_SLIP = { inSentence: 6, setOff: 4 };
/** With fewer consonants than this, changing one makes other ordinary words: "computer", "commuter". */
const CONSONANTS_TO_SPARE_ONE = { swapped: 6, addedOrLost: 7 };
const PAUSE_AFTER = /^\s*(?:$|[.!?,])/;

/** A breath is the first sound lost when speech begins: "A pip" for "Hey Pip". */
const unbreathed = (consonants: string) => consonants.replace(/^H/, "");

/** How many sounds differ; undefined when it is not the same phrase. */
function slipsBetween(heard: Sounds, wanted: Sounds, setOff: boolean): number | undefined {
  if (heard.letters === wanted.letters) return 0;
  const { length } = wanted.letters;
  const allowed = length < SLIPS_FROM_LETTERS ? 0 : length / LETTERS_A_SLIP[setOff ? "setOff" : "inSentence"];
  const slips = distance(heard.spelling, wanted.spelling);
  if (slips > allowed || heard.syllables !== wanted.syllables) return undefined;
  if (setOff && heard.consonants === unbreathed(wanted.consonants)) return slips;
  const change = heard.consonants.length === wanted.consonants.length ? "swapped" : "addedOrLost";
  const spare = wanted.consonants.length >= CONSONANTS_TO_SPARE_ONE[change] ? 1 : 0;
  return distance(heard.consonants, wanted.consonants) <= spare ? slips : undefined;
}

/** Finds whole words that sound like the phrase: the closest, and of those the first. */
export function findPhrase(transcript: string, phrase: string): PhraseMatch | undefined {
  const phraseWords = locateWords(phrase).map(({ plain }) => plain);
  if (phraseWords.length === 0) return undefined;
  const wanted = soundsOf(phraseWords);
  const words = locateWords(transcript);
  let best: { slips: number; start: number; end: number } | undefined;

  words.forEach(({ start }, first) => {
    const opensClause = first === 0 || /[.!?,]/.test(transcript.slice(words[first - 1]?.end, start));
    const stretch: string[] = [];
    for (const { plain, end } of words.slice(first, first + phraseWords.length + EXTRA_WORDS)) {
      stretch.push(plain);
      const setOff = opensClause && PAUSE_AFTER.test(transcript.slice(end));
      const slips = slipsBetween(soundsOf(stretch), wanted, setOff);
      if (slips !== undefined && (!best || slips < best.slips)) best = { slips, start, end };
    }
  });

  return (
    best && {
      before: transcript.slice(0, best.start).trim(),
      after: transcript
        .slice(best.end)
        .replace(/^[\s\p{P}]+/u, "")
        .trim(),
    }
  );
}
