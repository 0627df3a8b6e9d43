import type { Database } from "../core/database.ts";
import type { Fact, SearchHit } from "../protocol/memory.ts";
import { FACT_COLUMNS } from "./facts.ts";
import { anyTermQuery, coverage, keyTerms } from "./search-terms.ts";

export type MessageHit = Extract<SearchHit, { kind: "message" }> & {
  role: string;
  /** The id of the player's message, for a reply too. */
  turn: string;
};

export type Recall = ReturnType<typeof createRecall>;

export function createRecall(database: Database) {
  const facts = (query: string, limit: number) =>
    database.all<Fact>(
      `SELECT ${FACT_COLUMNS} FROM facts_text(?) JOIN facts ON seq = facts_text.rowid
       WHERE scope = 'user' ORDER BY rank LIMIT ?`,
      anyTermQuery(keyTerms(query)),
      limit,
    );

  /** A turn that became a fact is found as that fact, so that editing or forgetting the fact is final. */
  const messages = (query: string, limit: number, exceptChatId: string | null = null) =>
    database.all<MessageHit>(
      `SELECT 'message' AS kind, chat_id, role, content, turn,
         (SELECT count(*) FROM messages WHERE chat_id = hit.chat_id AND seq < hit.seq) AS "index"
       FROM (
         SELECT messages.*, rank, coalesce(extra ->> 'replyTo', id) AS turn
         FROM messages_text(?) JOIN messages ON seq = messages_text.rowid
         WHERE chat_id IS NOT ? AND turn NOT IN unrecalled_turns
           AND turn NOT IN (SELECT source_turn FROM facts WHERE source_turn NOTNULL)
         ORDER BY rank LIMIT ?
       ) AS hit ORDER BY rank`,
      ...[anyTermQuery(keyTerms(query)), exceptChatId, limit],
    );

  return {
    facts,
    messages,

    /** The two indexes' scores cannot be compared, so a fact leads only when it has half of the terms. */
    async search(
      query: string,
      limit: number,
      exceptChatId: string | null = null,
    ): Promise<(SearchHit | MessageHit)[]> {
      const terms = keyTerms(query);
      const [factHits, messageHits] = await Promise.all([
        facts(query, limit),
        messages(query, limit, exceptChatId),
      ]);
      const { close = [], loose = [] } = Object.groupBy(
        factHits.map(({ id, content }) => ({ kind: "memory" as const, id, content })),
        (hit) => (coverage(terms, hit.content) >= 0.5 ? "close" : "loose"),
      );
      return [...close, ...messageHits, ...loose].slice(0, limit);
    },
  };
}
