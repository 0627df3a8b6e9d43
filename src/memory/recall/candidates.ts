import { setImmediate } from "node:timers/promises";
import type { Database, Statement } from "../../core/database.ts";
import type { Run } from "../playthroughs/games.ts";
import type { Period } from "./period.ts";
import { type Sketches, similarity } from "./sketches.ts";
import { type Reach, recallable, visibleFacts, visibleJournal, visibleMessages } from "./visibility.ts";
import { keysOf, type WordMatches } from "./word-index.ts";

/** A query, as it has been understood. */
export interface Inquiry {
  text: string;
  words: WordMatches;
  meaning?: Float32Array;
  period?: Period;
  /** It names a time and no subject, as in "what did we talk about yesterday?". */
  onlyPeriod: boolean;
  here: Run | undefined;
}

/** An item that may be shown, with what ranking needs to know of it. */
export interface Candidate {
  id: number;
  kind: "message" | "memory" | "journal";
  opening: string;
  at: number;
  /** The cosine with the query, when both have a vector. */
  likeness?: number;
}

export interface NoteCandidate extends Candidate {
  /** A journal entry covers a stretch of time. */
  until: number;
}

export interface MessageCandidate extends Candidate {
  seq: number;
  chat_id: string;
  /** The `seq` of the message before it in its chat, which may be hidden. */
  follows: number | null;
  chars: number;
  playthrough: number | null;
}

/** Item ids, best first. */
type Ranked = number[] | Uint32Array;
type Stored<Row> = Row & { vector: Uint8Array | null };

/** Matches of each sort, by words, meaning and date, that are looked at closely. */
const SEEDS = 40;
/** Messages read on either side of each. */
const AROUND = 2;
const OPENING_CHARS = 600;
/** How far down a list of matches to look for ones that may be shown. A turn cannot wait long. */
const DEEPEST = { asked: 30_000, unasked: 2_000, byMeaning: 1_000 };
const MOST_IN_PERIOD = 5_000;
/** People tell of a thing in the days after it. */
export const TOLD_WITHIN_MS = 7 * 86_400_000;
const VECTOR = "(SELECT vector FROM recall_vectors WHERE id = item.id) AS vector";

/** Best first, and then newest first. Score and id share a number, since a typed array sorts many times faster. */
function bestFirst(ids: number[], score: (id: number) => number, most: number): Uint32Array {
  const packed = new Float64Array(ids.length);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index] ?? 0;
    packed[index] = Math.round(score(id) * 2 ** 12) * 2 ** 32 + id;
  }
  // Narrowing keeps the low 32 bits, which are the id.
  return new Uint32Array(packed.sort().reverse().subarray(0, most));
}

export function createCandidates(database: Database, sketches: Record<"messages" | "notes", Sketches>) {
  /** The first `count` that may be shown. Usually they are all in the first few, so the rest is not sent. */
  async function firstVisible(ids: Ranked, count: number, visible: (ids: number[]) => Statement) {
    const found: number[] = [];
    for (let from = 0, size = 2 * count; from < ids.length && found.length < count; from += size, size *= 4) {
      const [sql, ...params] = visible([...ids.slice(from, from + size)]);
      found.push(
        ...(await keysOf(database, [
          `SELECT item.id AS key FROM ${sql} LIMIT ?`,
          ...params,
          count - found.length,
        ])),
      );
    }
    return found;
  }

  const withLikeness = <Row extends Candidate>(rows: Stored<Row>[], { meaning }: Inquiry): Row[] =>
    rows.map((row) =>
      Object.assign(row, { likeness: meaning && row.vector ? similarity(meaning, row.vector) : undefined }),
    );

  const nearest = (held: Sketches, { meaning }: Inquiry) =>
    meaning ? held.nearest(meaning, DEEPEST.byMeaning) : [];

  /** The items of a table whose time, from the column `first` to `last`, meets the period. */
  const during = async (table: string, first: string, last: string, { period, onlyPeriod }: Inquiry) =>
    period
      ? keysOf(database, [
          `SELECT item.id AS key FROM ${table} AS dated CROSS JOIN recall_items AS item ON item.source = '${table}' AND item.seq = dated.seq
           WHERE dated.${last} >= ? AND dated.${first} < ? ORDER BY dated.${first} LIMIT ${MOST_IN_PERIOD}`,
          ...[period.from, period.to + (onlyPeriod ? 0 : TOLD_WITHIN_MS)],
        ])
      : [];

  async function seeds(lists: Ranked[], count: number, visible: (ids: number[]) => Statement) {
    const found = await Promise.all(lists.map((ids) => firstVisible(ids, Math.max(SEEDS, count), visible)));
    return [...new Set(found.flat())];
  }

  async function notes(
    inquiry: Inquiry,
    count: number,
    dated: number[],
    visible: typeof visibleFacts,
    columns: string,
  ) {
    const { words, here } = inquiry;
    const byWords = (ids: number[]) => bestFirst(ids, words.share, DEEPEST.asked);
    const lists = [byWords(words.notes), nearest(sketches.notes, inquiry), byWords(dated)];
    const ids = await seeds(lists, count, (some) => visible(some, here));
    if (ids.length === 0) return [];
    const [sql, ...params] = visible(ids, here);
    const rows = await database.all<Stored<NoteCandidate>>(
      `SELECT item.id, substr(content, 1, ${OPENING_CHARS}) AS opening, ${columns}, ${VECTOR} FROM ${sql}`,
      ...params,
    );
    return withLikeness(rows, inquiry);
  }

  return {
    facts: async (inquiry: Inquiry, count: number) =>
      notes(
        inquiry,
        count,
        await during("facts", "at", "at", inquiry),
        visibleFacts,
        "'memory' AS kind, at, at AS until",
      ),

    journal: async (inquiry: Inquiry, count: number) =>
      notes(
        inquiry,
        count,
        await during("summaries", "from_at", "to_at", inquiry),
        visibleJournal,
        "'journal' AS kind, from_at AS at, to_at AS until",
      ),

    /** The ids of the messages that have most of the words themselves, best first. */
    messagesByWords: ({ words, here }: Inquiry, count: number, reach: Reach) =>
      firstVisible(
        bestFirst(words.messages, words.share, reach.unasked ? DEEPEST.unasked : DEEPEST.asked),
        count,
        (ids) => visibleMessages(ids, here, reach),
      ),

    /** The best matches and the messages around them. A hidden one is left out, so it lends nothing to the others. */
    async messages(inquiry: Inquiry, count: number, reach: Reach): Promise<MessageCandidate[]> {
      const { words, here } = inquiry;
      const byWords = (ids: number[]) => bestFirst(ids, words.share, DEEPEST.asked);
      const lists = [
        byWords(words.messages),
        byWords(await during("messages", "at", "at", inquiry)),
        // Not in the same turn of the event loop as the sort above, since each takes milliseconds.
        await setImmediate().then(() => nearest(sketches.messages, inquiry)),
      ];
      const ids = await seeds(lists, count, (some) => visibleMessages(some, here, reach));
      if (ids.length === 0) return [];
      const [condition, ...params] = recallable(here, reach);
      const beside = (side: "<" | ">") =>
        `SELECT near.seq FROM seed CROSS JOIN messages AS near ON near.seq IN (
           SELECT seq FROM messages WHERE chat_id = seed.chat_id AND seq ${side} seed.seq
           ORDER BY seq ${side === "<" ? "DESC" : "ASC"} LIMIT ${AROUND})`;
      const rows = await database.all<Stored<MessageCandidate>>(
        `WITH seed AS MATERIALIZED (
           SELECT messages.seq, chat_id FROM json_each(?) AS listed CROSS JOIN recall_items AS item ON item.id = listed.value
           CROSS JOIN messages ON messages.seq = item.seq
         ), wanted AS MATERIALIZED (SELECT seq FROM seed UNION ${beside("<")} UNION ${beside(">")})
         SELECT item.id, 'message' AS kind, message.seq, chat_id, at, playthrough, length(content) AS chars,
           substr(content, 1, ${OPENING_CHARS}) AS opening, ${VECTOR},
           (SELECT max(seq) FROM messages WHERE chat_id = message.chat_id AND seq < message.seq) AS follows
         FROM wanted CROSS JOIN live_messages AS message ON message.seq = wanted.seq
           CROSS JOIN recall_items AS item ON item.source = 'messages' AND item.seq = message.seq
         WHERE ${condition}`,
        ...[JSON.stringify(ids), ...params],
      );
      return withLikeness(rows, inquiry);
    },
  };
}
