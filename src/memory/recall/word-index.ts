import type { Database, Statement } from "../../core/database.ts";
import { MOST_TERMS, quoted, UNSPACED } from "./search-terms.ts";
import { nearSpellings } from "./spelling.ts";
import { formsOf } from "./word-forms.ts";

/** One word of a query. */
export interface Clue {
  term: string;
  /** Its share of the query, by how rare it is. The shares add up to 1. */
  weight: number;
  /** From 0 to 1: whether the item has this word, or one spelt nearly like it. */
  foundIn(id: number): number;
}

export interface WordMatches {
  clues: Clue[];
  /** The share of the query that an item has. */
  share(id: number): number;
  /** The items that have any of the words, hidden ones too. */
  messages: number[];
  notes: number[];
}

const EXACT = 4;
const NEAR = 3;
/** A misspelling may be in the index too, if only from the question itself. */
const RARE_USES = 2;
const MOST_RESPELT = 3;
const SHORTEST_ROOT = 5;
const LONGEST_WORD = 40;

/** A query for the `key` of every item that has one of these forms of a word. */
export function itemsWith(term: string, forms = [term]): Statement {
  if (!UNSPACED.test(term)) {
    // Inside a Chinese or Japanese sentence, the word index cannot see where a Latin word starts.
    return [
      `SELECT rowid AS key FROM recall_words(?)
       UNION ALL SELECT rowid FROM recall_letters(?) WHERE lower(text) GLOB ?`,
      ...[forms.map(quoted).join(" OR "), quoted(term), `*[^a-z0-9]${term}[^a-z0-9]*`],
    ];
  }
  return [...term].length >= 3
    ? ["SELECT rowid AS key FROM recall_letters(?)", quoted(term)]
    : [
        "SELECT DISTINCT doc AS key FROM recall_letter_uses WHERE term >= ? AND term < ?",
        term,
        `${term}\u{10ffff}`,
      ];
}

/** One column of whole numbers. As JSON, many thousands cross from the store's thread at little cost. */
export async function keysOf(database: Database, [sql, ...params]: Statement): Promise<number[]> {
  const row = await database.get<{ keys: string }>(
    `SELECT json_group_array(key) AS keys FROM (${sql})`,
    ...params,
  );
  return JSON.parse(row?.keys ?? "[]");
}

/** Longer words that start with this one, and shorter ones that it starts with: "mentor" and "mentorship". */
function kinQuery(term: string): string {
  const roots = Array.from({ length: term.length - SHORTEST_ROOT - 1 }, (_, extra) =>
    term.slice(0, SHORTEST_ROOT + extra),
  );
  return [`${quoted(term)}*`, ...roots.map(quoted)].join(" OR ");
}

async function nearUses(database: Database, term: string): Promise<number[]> {
  if (UNSPACED.test(term) || term.length > LONGEST_WORD) return [];
  const stems = await nearSpellings(database, term);
  const uses = stems.map((stem) =>
    keysOf(database, ["SELECT DISTINCT doc AS key FROM recall_word_uses WHERE term = ?", stem]),
  );
  if (term.length > SHORTEST_ROOT && /^\p{L}+$/u.test(term))
    uses.push(keysOf(database, ["SELECT rowid AS key FROM recall_words(?)", kinQuery(term)]));
  return (await Promise.all(uses)).flat();
}

export async function matchWords(database: Database, allTerms: string[]): Promise<WordMatches> {
  const terms = allTerms.slice(0, MOST_TERMS);
  // Speech recognition writes "Shadowheart" as two words.
  const joined = (index: number) =>
    index >= 0 && terms[index + 1] ? [`${terms[index]}${terms[index + 1]}`] : [];
  const [size, ...exact] = await Promise.all([
    database.get<{ items: number; last: number | null }>(
      "SELECT (SELECT count(*) FROM recall_items) AS items, (SELECT max(id) FROM recall_items) AS last",
    ),
    ...terms.map((term, index) =>
      keysOf(database, itemsWith(term, [...formsOf(term), ...joined(index - 1), ...joined(index)])),
    ),
  ]);
  const uses = terms.map((term, index) => ({ term, exact: exact[index] ?? [], near: [] as number[] }));
  const doubtful = uses
    .filter(({ exact }) => exact.length <= RARE_USES)
    .sort((a, b) => a.exact.length - b.exact.length || b.term.length - a.term.length)
    .slice(0, MOST_RESPELT);
  await Promise.all(doubtful.map(async (use) => (use.near = await nearUses(database, use.term))));

  const ids = (size?.last ?? 0) + 1;
  /** BM25's inverse document frequency. A word that is nowhere counts as one that is there once. */
  const rarity = ({ exact, near }: (typeof uses)[number]) =>
    Math.log(((size?.items ?? 0) + 2) / (Math.min(size?.items ?? 0, exact.length || near.length || 1) + 0.5));
  const total = uses.reduce((sum, use) => sum + rarity(use), 0);
  const shares = new Float32Array(ids);
  const [messages, notes]: [number[], number[]] = [[], []];
  const clues = uses.map((use): Clue => {
    const weight = rarity(use) / total;
    const found = new Uint8Array(ids);
    const mark = (keys: number[], strength: number) => {
      for (const key of keys) {
        const id = Math.abs(key);
        if (found[id] !== 0) continue;
        found[id] = strength;
        if (shares[id] === 0) (key > 0 ? messages : notes).push(id);
        shares[id] = (shares[id] ?? 0) + (weight * strength) / EXACT;
      }
    };
    mark(use.exact, EXACT);
    mark(use.near, NEAR);
    return { term: use.term, weight, foundIn: (id) => (found[id] ?? 0) / EXACT };
  });
  return { clues, share: (id) => shares[id] ?? 0, messages, notes };
}
