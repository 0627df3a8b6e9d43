import type { Database } from "../../core/database.ts";
import { quoted } from "./search-terms.ts";

/** How a line of a transcript starts, as in "Karlach: Let's go". */
const LABEL = /^(\p{Lu}[\p{L}\p{N}'’.-]*(?: \p{Lu}[\p{L}\p{N}'’.-]*){0,2}): /u;
const NAME = /\p{Lu}\p{L}+/gu;
const MOST_NAMES = 6;

export const speakerOf = (text: string): string | undefined => LABEL.exec(text)?.[1];

// A name that is on half of all lines swamps what they mean, so vectors are made without it.

export const withoutLabel = (text: string): string => text.replace(LABEL, "");

/** `text` without those names in `query` that lines of a transcript start with. */
export async function withoutSpeakers(database: Database, query: string, text: string): Promise<string> {
  const names = [...new Set(query.match(NAME))].slice(0, MOST_NAMES);
  const speaks = await Promise.all(
    names.map(async (name) => {
      const lines = await database.all<{ opening: string }>(
        "SELECT substr(text, 1, 60) AS opening FROM recall_words(?) LIMIT 5",
        `^${quoted(name)}`,
      );
      return lines.some(({ opening }) => speakerOf(opening)?.split(" ")[0] === name);
    }),
  );
  const speakers = new Set(names.filter((_, index) => speaks[index]).map((name) => name.toLowerCase()));
  return text.replace(/(\p{L}+)(?:['’]s)?/gu, (whole, word: string) =>
    speakers.has(word.toLowerCase()) ? "" : whole,
  );
}
