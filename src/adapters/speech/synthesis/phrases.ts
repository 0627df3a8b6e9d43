/** Far below Kokoro's 510 phonemes in prose, and quick enough that Stop is not kept waiting. */
const MAX_PHONEMES = 300;

/** A mark ends a clause only before a space, which spares 3.5, 1,000 and 10:30. */
const CLAUSE = /(.*?)(?:([,;:.!?]+)["'”’)\]]*(?:\s+|$)|$)/gs;

/** Dots that end no sentence: after a title, and within initials such as "H.P." */
const TITLE_DOT = /\b(Mr|Mrs|Ms|Dr|St|Mt|Lt|Sgt|Capt|Prof|vs)\.(?=\s)/g;
const INITIALS_DOT = /\b((?:[A-Za-z]\.)+[A-Za-z])\.(?=\s+[a-z\d])/g;

export interface Clause {
  words: string;
  /** One of , ; : . ! ? or empty. */
  mark: string;
}

/** English text as clauses, less what eSpeak would describe rather than say: emoji and other scripts. */
export function clausesOf(text: string): Clause[] {
  const plain = text
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/[^\p{Script=Latin}\d\p{P}\p{Sc}+=°×]|[*_[\]{}]/gu, " ")
    .replace(/\s+/g, " ")
    .replace(/ ?(—|--+) ?| [-–] | \(|\)(?= )/g, ", ")
    .replace(/\.{3,}(?=\w)/g, ", ")
    .replace(TITLE_DOT, "$1")
    .replace(INITIALS_DOT, "$1");
  return [...plain.matchAll(CLAUSE)]
    .map(([, words = "", marks = ""]) => ({
      words: words.trim(),
      mark: marks.includes("?") ? "?" : marks.charAt(0),
    }))
    .filter(({ words }) => /[\p{L}\d]/u.test(words));
}

/** Joins clauses of phonemes into what one run of a model speaks: a sentence, or part of a long one. */
export function phrasesOf(clauses: Clause[]): string[] {
  const fitting = new RegExp(`\\S.{0,${MAX_PHONEMES - 1}}(?= |$)|\\S{${MAX_PHONEMES}}`, "g");
  const phrases: string[] = [];
  for (const part of clauses.flatMap(({ words, mark }) => (words && (words + mark).match(fitting)) || [])) {
    const open = phrases.at(-1);
    if (open && !/[.!?]$/.test(open) && open.length + part.length < MAX_PHONEMES) {
      phrases[phrases.length - 1] = `${open} ${part}`;
    } else phrases.push(part);
  }
  return phrases;
}
