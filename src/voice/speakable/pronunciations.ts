import { isEverydayWord } from "./english-words.ts";
import type { Reading, TextCursor } from "./text-cursor.ts";

const MAX_ENTRIES = 2000;
const MAX_WRITTEN_LENGTH = 100;
const MAX_SPOKEN_LENGTH = 200;
/** In order of precedence, so that "Re:Zero = ree zero" keeps its colon. */
const SEPARATORS = [/\s(?:=>|-{1,2}>|→|=)\s/, /=>|-{1,2}>|→|[=＝]/, /:\s/, /[:：]/, /\t/];

/**
 * A matched entry travels as one private-use character, which no later step can split, strip or
 * rewrite. The text's own private-use characters are dropped beforehand.
 */
const FIRST_STAND_IN = 0xe000;
const STAND_IN = /\p{Co}/gu;

const SPACED_LETTER = /(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}])[\p{L}\p{M}\p{N}]/u;
const fold = (character: string): string => character.toLowerCase().replace("’", "'");

interface Entry {
  written: string;
  spoken: string;
}

function parseLine(line: string): Entry | string {
  const separator = SEPARATORS.map((pattern) => pattern.exec(line)).find(Boolean);
  if (!separator) return 'has no "=". Write it as: written = spoken';
  const tidy = (side: string) =>
    side
      .trim()
      .replace(/^["“'](.+)["”']$/, "$1")
      .replace(/\s+/g, " ")
      .normalize();
  const written = tidy(line.slice(0, separator.index));
  const spoken = tidy(line.slice(separator.index + separator[0].length));
  if (!written) return "has nothing before the sign. Write it as: written = spoken";
  if (!/[\p{L}\p{N}]/u.test(spoken))
    return "has nothing to say after the sign. Write it as: written = spoken";
  if (written.length > MAX_WRITTEN_LENGTH || spoken.length > MAX_SPOKEN_LENGTH) {
    return `is too long. Keep to ${MAX_WRITTEN_LENGTH} written and ${MAX_SPOKEN_LENGTH} spoken characters`;
  }
  return { written, spoken };
}

const numberedLines = (list: string) =>
  list
    .split(/\r\n|[\r\n]/)
    .map((line, index) => ({ line: line.trim(), number: index + 1 }))
    .filter(({ line }) => line && !/^(?:#|\/\/)(?:\s|[^=]*$)/.test(line));

/** Says what is wrong with the first bad line of the player's list. Speech just skips such lines. */
export function pronunciationProblem(list: string): string | undefined {
  const lines = numberedLines(list);
  if (lines.length > MAX_ENTRIES) {
    return `The list has ${lines.length} entries. Shorten it to ${MAX_ENTRIES} or fewer.`;
  }
  for (const { line, number } of lines) {
    const parsed = parseLine(line);
    if (typeof parsed === "string") return `Line ${number} ("${line.slice(0, 40)}") ${parsed}.`;
  }
  return undefined;
}

interface Branch {
  next: Map<string, Branch>;
  entries: (Entry & { standIn: string })[];
}

export function createPronunciations(list: string) {
  const entries = numberedLines(list)
    .slice(0, MAX_ENTRIES)
    .map(({ line }) => parseLine(line))
    .filter((entry) => typeof entry !== "string");
  const root: Branch = { next: new Map(), entries: [] };
  for (const [index, entry] of entries.entries()) {
    let branch = root;
    for (const character of entry.written) {
      const child = branch.next.get(fold(character)) ?? { next: new Map(), entries: [] };
      branch.next.set(fold(character), child);
      branch = child;
    }
    branch.entries.push({ ...entry, standIn: String.fromCharCode(FIRST_STAND_IN + index) });
  }

  /** Case is ignored, except that "US" or "IT" must not capture the everyday word. */
  const choose = ({ entries }: Branch, seen: string) =>
    entries.findLast(({ written }) => written === seen) ??
    entries.findLast(({ written }) => !(isEverydayWord(written) && written === written.toUpperCase()));

  const entryOf = (standIn: string) => entries[standIn.charCodeAt(0) - FIRST_STAND_IN];

  return {
    /** The longest entry that stands at the cursor as whole words. */
    *match(cursor: TextCursor): Reading<{ length: number; standIn: string } | undefined> {
      const first = yield* cursor.peek();
      let branch = root.next.get(fold(first));
      if (!branch || (SPACED_LETTER.test(first) && SPACED_LETTER.test(cursor.behind(1)))) return undefined;
      let found: { length: number; standIn: string } | undefined;
      for (let seen = first; branch; ) {
        const next: string = yield* cursor.peek(seen.length);
        const entry = choose(branch, seen);
        const insideWord = SPACED_LETTER.test(seen.slice(-1)) && SPACED_LETTER.test(next);
        if (entry && !insideWord) found = { length: seen.length, standIn: entry.standIn };
        seen += next;
        branch = branch.next.get(fold(next));
      }
      return found;
    },
    asWritten: (text: string): string => text.replace(STAND_IN, (standIn) => entryOf(standIn)?.written ?? ""),
    asSpoken: (text: string): string =>
      text
        .replace(/(?<=[a-z\d\p{Co}])(?=\p{Co})|(?<=\p{Co})(?=[a-z\d])/giu, " ")
        .replace(STAND_IN, (standIn) => entryOf(standIn)?.spoken ?? ""),
  };
}

export type Pronunciations = ReturnType<typeof createPronunciations>;
