import type { Database } from "../../core/database.ts";
import type { Elsewhere, SearchHit } from "../../protocol/search.ts";
import type { FactRow } from "../facts/rows.ts";
import type { Run } from "../playthroughs/games.ts";
import { type Reach, visibleFacts, visibleJournal, visibleMessages } from "./visibility.ts";

export interface Mention {
  /** The id of the player's message, for a reply too. */
  turn: string;
  role: string;
  content: string;
  playthrough: number | null;
  at: number;
}

export type MessageHit = Extract<SearchHit, { kind: "message" }> & Mention;
export type Hit = MessageHit | (Exclude<SearchHit, { kind: "message" }> & { at: number });

type Itemised<Row> = Row & { item: number };

/** SQL for where a playthrough's number leads, as JSON; null once that playthrough has been deleted. */
export const whereIs = (playthrough: string): string =>
  `(SELECT json_object('process', process, 'session_id', id, 'label', title || ', ' || name)
    FROM playthroughs JOIN games ON games.key = game WHERE playthroughs.seq = ${playthrough})`;

export const asElsewhere = (json: string | null): Elsewhere =>
  json ? JSON.parse(json) : { process: null, session_id: null, label: "a deleted playthrough" };

// Each reads whole rows, and asks again whether they may be shown: time has passed since they were chosen.

export async function readMessages(database: Database, ids: number[], here: Run | undefined, reach: Reach) {
  const [sql, ...params] = visibleMessages(ids, here, reach);
  const rows = await database.all<Itemised<MessageHit> & { place: string | null }>(
    `SELECT item.id AS item, 'message' AS kind, chat_id, role, content, turn, playthrough, at,
       (SELECT count(*) FROM messages WHERE chat_id = message.chat_id AND seq < message.seq) AS "index",
       ${whereIs("message.playthrough")} AS place
     FROM ${sql}`,
    ...params,
  );
  return rows.map(
    ({ place, ...hit }): Itemised<MessageHit> =>
      hit.playthrough === null || hit.playthrough === here?.seq ? hit : { ...hit, from: asElsewhere(place) },
  );
}

export function readFacts(database: Database, ids: number[], here: Run | undefined) {
  const [sql, ...params] = visibleFacts(ids, here);
  return database.all<Itemised<FactRow>>(
    `SELECT item.id AS item, fact.*, (SELECT process FROM games WHERE key = fact.game) AS process,
       (SELECT id FROM playthroughs WHERE seq = fact.playthrough) AS session_id
     FROM ${sql}`,
    ...params,
  );
}

export function inOrder<Row extends { item: number }>(ids: number[], rows: Row[]): Row[] {
  const byItem = new Map(rows.map((row) => [row.item, row]));
  return ids.flatMap((id) => byItem.get(id) ?? []);
}

export async function readHits(database: Database, ids: number[], here: Run | undefined, reach: Reach) {
  if (ids.length === 0) return [];
  const [sql, ...params] = visibleJournal(ids, here);
  const [messages, facts, journal] = await Promise.all([
    readMessages(database, ids, here, reach),
    readFacts(database, ids, here),
    database.all<Itemised<Hit>>(
      `SELECT item.id AS item, 'journal' AS kind, entry.key AS date, content, from_at AS at FROM ${sql}`,
      ...params,
    ),
  ]);
  const memories = facts.map(({ item, id, content, at }) => ({
    item,
    kind: "memory" as const,
    id,
    content,
    at,
  }));
  return inOrder<Itemised<Hit>>(ids, [...messages, ...memories, ...journal]);
}
