import { doubleMetaphone } from "double-metaphone";
import { distance } from "fastest-levenshtein";
import type { Database } from "../../core/database.ts";
import { plainLetters } from "./search-terms.ts";

const SHORTEST = 4;
/** From this length, one slip seldom makes another real word. */
const LONG_WORD = 7;
const MOST_SPELLINGS = 3;
/** Letters that a name may start with just as well, to the ear. */
const SOUNDS_LIKE: Record<string, string> = { c: "k", k: "c", f: "p", z: "s", j: "g", y: "i" };

/** The vocabulary holds stems, which have lost these endings. */
const trimmed = (word: string) => word.replace(/e?s?$/, "").replace(/y$/, "i");
const sorted = (word: string) => [...word].sort().join("");

/** How many slips apart two words are, where swapping two letters is one, and so is spelling by ear. */
function slips(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits === 2 && sorted(a) === sorted(b)) return 1;
  if (edits < 2 || edits > Math.min(3, a.length / 2)) return edits;
  const sounds = doubleMetaphone(a);
  return doubleMetaphone(b).some((sound) => sounds.includes(sound)) ? edits - 1 : edits;
}

/** Stems in the index that may be what was meant. Short ones must be names, or "horse" would find "house". */
export async function nearSpellings(database: Database, term: string): Promise<string[]> {
  const letters = plainLetters(term);
  if (letters.length < SHORTEST || !/^\p{L}+$/u.test(letters)) return [];
  const word = trimmed(letters);
  const [initial = ""] = word;
  const lists = await Promise.all(
    [initial, ...(SOUNDS_LIKE[initial] ?? "")].map((first) =>
      database.get<{ stems: string | null }>(
        `SELECT group_concat(term, ' ') AS stems FROM recall_vocabulary
         WHERE term >= ? AND term < ? AND length(term) BETWEEN ? AND ?`,
        ...[first, `${first}\u{10ffff}`, Math.max(SHORTEST, word.length - 2), word.length + 2],
      ),
    ),
  );
  const long = letters.length >= LONG_WORD;
  const near = lists
    .flatMap((list) => list?.stems?.split(" ") ?? [])
    .map((stem) => ({ stem, slips: slips(word, trimmed(stem)) }))
    .filter(({ stem, slips }) => stem !== letters && slips <= (long ? 2 : 1))
    .sort((a, b) => a.slips - b.slips)
    .slice(0, MOST_SPELLINGS);

  async function isName(stem: string): Promise<boolean> {
    const uses = await database.all<{ text: string }>(
      `SELECT substr(text, 1, 2000) AS text FROM recall_words
       WHERE rowid IN (SELECT doc FROM recall_word_uses WHERE term = ? LIMIT 8)`,
      stem,
    );
    const written = uses
      .flatMap(({ text }) => plainLetters(text.replaceAll("’", "")).match(/\p{L}+/gu) ?? [])
      .filter((used) => trimmed(used.toLowerCase()) === trimmed(stem));
    return written.filter((used) => /^\p{Lu}/u.test(used)).length * 2 > written.length;
  }
  const kept = await Promise.all(near.map(({ stem, slips }) => (long && slips <= 1) || isName(stem)));
  return near.filter((_, index) => kept[index]).map(({ stem }) => stem);
}
