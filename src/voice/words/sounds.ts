import { doubleMetaphone } from "double-metaphone";

/** Several views of how some words sound, none of which depends on where the spaces fall. */
export interface Sounds {
  letters: string;
  /** Roughly one character a sound; long vowels are capitals. */
  spelling: string;
  consonants: string;
  syllables: number;
}

const UNITS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SCALES = [
  [1000, "thousand"],
  [100, "hundred"],
] as const;

function numberWords(value: number): string[] {
  const rest = (left: number) => (left > 0 ? numberWords(left) : []);
  for (const [size, name] of SCALES) {
    if (value >= size) return [...numberWords(Math.floor(value / size)), name, ...rest(value % size)];
  }
  if (value >= 20) return [TENS[Math.floor(value / 10) - 2] ?? "", ...rest(value % 10)];
  return [UNITS[value] ?? TEENS[value - UNITS.length] ?? ""];
}

const SAID_AS = new Map([
  ["ok", "okay"],
  ["mr", "mister"],
  ["dr", "doctor"],
  ["k", "kay"],
  ["r", "are"],
  ["a", "ay"],
  ["two", "too"],
  ["to", "too"],
  ["four", "for"],
  ["one", "wun"],
  ["won", "wun"],
  ["eight", "ate"],
]);

function spokenWords(word: string): string[] {
  if (!/^\d+$/.test(word)) return [word];
  const digitByDigit = word.length > 4 || word.startsWith("0");
  return (digitByDigit ? [...word] : [word]).flatMap((digits) => numberWords(Number(digits)));
}

/** English spellings of one sound, in the order in which they must be applied. */
const RESPELLINGS: [RegExp, string][] = [
  [/^kn/, "n"],
  [/^wr/, "r"],
  [/^wh/, "w"],
  [/ph/g, "f"],
  [/c(?=[eiy])/g, "s"],
  [/ck|c(?!h)|q/g, "k"],
  [/x/g, "ks"],
  [/z/g, "s"],
  [/eigh|[ae]y(?![aeiou])|ai|a(?=[^aeiouy]es?$)/g, "A"],
  [/igh|[iy](?=[^aeiouy]es?$)|(?<=^[^aeiou]+)(?:y|ie|i|ye)$/g, "I"],
  [/oa|ow$|oe$|oh?$|o(?=[^aeiouy]es?$)/g, "O"],
  [/oo|ew|ue$|ou$|u(?=[^aeiouy]es?$)/g, "U"],
  [/(?<=[aeiouyAIOU][^aeiouyAIOU]+)(?<![^aeiouyAIOUl]l)e$|(?<=[AIOU][^aeiouys])e(?=s$)/, ""],
  [/(?<=[aeiouAIOU][^aeiouAIOU]+)A$(?<=[^k]A)/, "E"],
  [/ee|ea|ie|(?<=.)[yie]$/g, "E"],
  [/(?<=[^aeiou])y/g, "i"],
  [/(?<=[aeiou])h$/, ""],
  [/(?<=[aeiouAEIOU][^aeiouAEIOU]+)[aeou]r$/, "a"],
  [/(.)\1+/g, "$1"],
];

const respell = (word: string) => RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), word);

/** Many accents say "lunar" and "Luna" alike. */
const SILENT_R = /(?<=[aeiouy][^aeiouy]+[aeou])r$/;

/** Metaphone marks a first vowel with "A", which would tell "tag along" from "tagalong". */
const consonantsOf = (word: string) =>
  /^[a-z]+$/.test(word)
    ? doubleMetaphone(word.replace(SILENT_R, ""))[0].replace(/^A/, "")
    : word.replace(/[аеиоуыэюяьъ]/g, "");

/** Katakana and hiragana are the same sounds, and a recogniser may choose either. */
const asHiragana = (word: string) =>
  word.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

export function soundsOf(plainWords: readonly string[]): Sounds {
  const words = plainWords.flatMap(spokenWords).map((word) => SAID_AS.get(word) ?? asHiragana(word));
  const spellings = words.map(respell);
  return {
    letters: words.join(""),
    spelling: spellings.join(""),
    consonants: words.map(consonantsOf).join(""),
    syllables: spellings.join(" ").match(/[aeiou]+|[AEIOUаеиоуыэюя]/g)?.length ?? 0,
  };
}
