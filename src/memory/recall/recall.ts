import type { Clock } from "../../core/clock.ts";
import type { Thinker } from "../../core/thinker.ts";
import type { FactRow } from "../facts/rows.ts";
import type { Ledger } from "../ledger.ts";
import type { Games } from "../playthroughs/games.ts";
import { createCandidates, type Inquiry } from "./candidates.ts";
import {
  type Hit,
  inOrder,
  type Mention,
  type MessageHit,
  readFacts,
  readHits,
  readMessages,
} from "./hits.ts";
import type { Meanings } from "./meanings.ts";
import { isCalendarName, periodIn } from "./period.ts";
import { bestOf, byScore, scoreMessages, scoreNotes } from "./ranking.ts";
import { RERANKED, rerank } from "./reranking.ts";
import { keyTerms } from "./search-terms.ts";
import { withoutSpeakers } from "./speakers.ts";
import type { Reach } from "./visibility.ts";
import { itemsWith, matchWords, type WordMatches } from "./word-index.ts";

export type { Hit, Mention, MessageHit, Reach };

export interface RecallParts {
  meanings: Pick<Meanings, "sketches" | "ofQuery">;
  thinker: Pick<Thinker, "ask">;
  clock: Clock;
  reranks(): boolean;
}

/** How long the query's vector is waited for: before every reply, and in a search that a turn asked for. */
const PATIENCE_MS = { reply: 10, search: 40 };
/** Words that ask about a conversation, and are no part of its subject. */
const FRAMING =
  /^(?:talk(?:ed|ing)?|chat(?:ted|ting)?|discuss(?:ed)?|mention(?:ed)?|happen(?:ed)?|kinds?|types?|sorts?|likely|many|during|doing|done)$/;
const MOST_MENTIONS = 500;

/** The words of the subject. A query that is all framing has those for its subject, unless it names a time. */
function subjectOf(text: string, dated: boolean): string[] {
  const terms = keyTerms(text);
  const subject = terms.filter((term) => !FRAMING.test(term));
  return subject.length > 0 || dated ? subject : terms;
}

export type Recall = ReturnType<typeof createRecall>;

export function createRecall({ database }: Ledger, games: Games, parts: RecallParts) {
  const { meanings, clock, reranks } = parts;
  const candidates = createCandidates(database, meanings.sketches);
  const matching = new Map<string, Promise<WordMatches>>();

  /** A turn asks for facts and for messages with the same words at once. */
  function wordsOf(terms: string[]): Promise<WordMatches> {
    const key = terms.join(" ");
    const matches = matching.get(key) ?? matchWords(database, terms).finally(() => matching.delete(key));
    matching.set(key, matches);
    return matches;
  }

  async function byWords(text: string, patienceMs?: number): Promise<Inquiry> {
    const terms = keyTerms(text);
    const [words, meaning] = await Promise.all([
      wordsOf(terms),
      patienceMs && terms.length > 0 ? meanings.ofQuery(text, patienceMs) : undefined,
    ]);
    return { text, words, meaning, onlyPeriod: false, here: games.here };
  }

  async function inFull(text: string, patienceMs: number): Promise<Inquiry> {
    const { period, rest } = periodIn(text, clock.date());
    const subject = subjectOf(rest, period !== undefined);
    const gist = await withoutSpeakers(database, text, rest);
    const [words, meaning] = await Promise.all([
      // "What do I do on Friday?" may be answered by a fact of any date that names the day.
      wordsOf(subject.length > 0 ? subject : keyTerms(text).filter(isCalendarName)),
      subjectOf(gist, period !== undefined).length > 0 ? meanings.ofQuery(gist, patienceMs) : undefined,
    ]);
    return { text, words, meaning, period, onlyPeriod: subject.length === 0, here: games.here };
  }

  async function rank(inquiry: Inquiry, count: number, reach: Reach): Promise<number[]> {
    const [facts, journal, messages] = await Promise.all([
      candidates.facts(inquiry, count),
      candidates.journal(inquiry, count),
      candidates.messages(inquiry, count, reach),
    ]);
    const scored = [...scoreNotes(inquiry, [...facts, ...journal]), ...scoreMessages(inquiry, messages)];
    return bestOf(scored, count).map(({ id }) => id);
  }

  return {
    /** Only those that hold in the playthrough being played. */
    async facts(query: string, limit: number): Promise<FactRow[]> {
      const inquiry = await byWords(query, meanings.sketches.notes.size > 0 ? PATIENCE_MS.reply : undefined);
      const scored = scoreNotes(inquiry, await candidates.facts(inquiry, limit));
      const ids = scored
        .sort(byScore)
        .slice(0, limit)
        .map(({ id }) => id);
      return ids.length > 0 ? inOrder(ids, await readFacts(database, ids, games.here)) : [];
    },

    /** By their own words alone, which is the precise way, for what comes back unasked and what is forgotten. */
    async messages(query: string, limit: number, reach: Reach = {}): Promise<MessageHit[]> {
      const ids = await candidates.messagesByWords(await byWords(query), limit, reach);
      return ids.length > 0 ? inOrder(ids, await readMessages(database, ids, games.here, reach)) : [];
    },

    /** Every message not yet forgotten that has this very word, hidden or not, newest first. For forgetting. */
    mentions(term: string): Promise<Mention[]> {
      const [items, ...params] = itemsWith(term, [term, term.replaceAll("'", "")]);
      return database.all<Mention>(
        `SELECT turn, role, content, playthrough, at FROM recall_items AS item CROSS JOIN messages USING (seq)
         WHERE item.id IN (${items}) ORDER BY item.id DESC LIMIT ${MOST_MENTIONS}`,
        ...params,
      );
    },

    /** Facts, journal entries and messages, best first. */
    async search(
      query: string,
      limit: number,
      reach: Reach = {},
      patienceMs = PATIENCE_MS.search,
    ): Promise<Hit[]> {
      const read = (ids: number[]) => readHits(database, ids, games.here, reach);
      const inquiry = await inFull(query, patienceMs);
      const ids = await rank(inquiry, reranks() ? Math.max(limit, RERANKED) : limit, reach);
      if (!reranks()) return read(ids);
      const reordered = await rerank(parts, query, await read(ids));
      return read(reordered.slice(0, limit).map(({ item }) => item));
    },
  };
}
