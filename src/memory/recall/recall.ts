import type { SearchHit } from "../../protocol/search.ts";
import type { FactRow } from "../facts/facts.ts";
import { heldIn } from "../facts/places.ts";
import type { Ledger } from "../ledger.ts";
import type { Games } from "../playthroughs/games.ts";
import { anyTermQuery, coverage, keyTerms } from "./search-terms.ts";

export interface Mention {
  /** The id of the player's message, for a reply too. */
  turn: string;
  role: string;
  content: string;
  playthrough: number | null;
  at: number;
}

export type MessageHit = Extract<SearchHit, { kind: "message" }> & Mention;

export interface Reach {
  exceptChatId?: string | null;
  /** Leaves out other games' and playthroughs' messages, and any that a fact came from. */
  unasked?: boolean;
}

export type Recall = ReturnType<typeof createRecall>;

export function createRecall({ database }: Ledger, games: Games) {
  /** Only those that hold in the playthrough being played. */
  function facts(query: string, limit: number) {
    const [held, ...params] = heldIn(games.here);
    return database.all<FactRow>(
      `SELECT live_facts.* FROM facts_text(?) JOIN live_facts ON seq = facts_text.rowid WHERE ${held} ORDER BY rank LIMIT ?`,
      ...[anyTermQuery(keyTerms(query)), ...params, limit],
    );
  }

  /** A turn that asked for a fact to be saved is found as that fact. */
  const messages = (query: string, limit: number, { exceptChatId = null, unasked = false }: Reach = {}) =>
    database.all<MessageHit>(
      `SELECT 'message' AS kind, chat_id, role, content, turn, playthrough, at,
         (SELECT count(*) FROM messages WHERE chat_id = hit.chat_id AND seq < hit.seq) AS "index"
       FROM (
         SELECT live_messages.*, rank FROM messages_text(?) JOIN live_messages ON seq = messages_text.rowid
         WHERE chat_id IS NOT ? AND turn NOT IN (SELECT turn FROM muted_turns)
           AND (NOT ? OR playthrough ISNULL OR playthrough = ?)
           AND NOT EXISTS (SELECT 1 FROM facts WHERE source_turn = turn AND (? OR source = 'conversation'))
         ORDER BY rank LIMIT ?
       ) AS hit ORDER BY rank`,
      ...[
        anyTermQuery(keyTerms(query)),
        exceptChatId,
        Number(unasked),
        games.here?.seq ?? null,
        Number(unasked),
        limit,
      ],
    );

  return {
    facts,
    messages,

    /** Every stored message that has this very word, hidden or not, newest first. For forgetting. */
    mentions: (term: string) =>
      database.all<Mention>(
        `SELECT turn, role, messages.content, playthrough, at FROM messages_text(?) JOIN messages ON seq = messages_text.rowid
         ORDER BY messages_text.rowid DESC LIMIT 500`,
        anyTermQuery([term]),
      ),

    /** The two indexes' scores cannot be compared, so a fact leads only when it has half of the terms. */
    async search(query: string, limit: number, reach?: Reach): Promise<(SearchHit | MessageHit)[]> {
      const terms = keyTerms(query);
      const [factHits, messageHits] = await Promise.all([facts(query, limit), messages(query, limit, reach)]);
      const { close = [], loose = [] } = Object.groupBy(
        factHits.map(({ id, content }) => ({ kind: "memory" as const, id, content })),
        (hit) => (coverage(terms, hit.content) >= 0.5 ? "close" : "loose"),
      );
      return [...close, ...messageHits, ...loose].slice(0, limit);
    },
  };
}
