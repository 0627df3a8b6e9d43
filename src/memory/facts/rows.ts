import type { SqlValue, Statement } from "../../core/database.ts";
import type { Category, Fact, FactSource } from "../../protocol/memory.ts";
import { iso } from "../ledger.ts";
import { type Place, scopeOf } from "./places.ts";

/** A row of `live_facts`. */
export interface FactRow extends Place {
  seq: number;
  id: string;
  thread: string;
  content: string;
  identity: string;
  category: Category;
  process: string | null;
  session_id: string | null;
  pinned: number;
  source: FactSource;
  source_turn: string | null;
  source_words: string | null;
  at: number;
  saved_at: number;
  updated_at: number;
}

export const asFact = (row: FactRow): Fact => ({
  id: row.id,
  content: row.content,
  scope: scopeOf(row),
  process: row.process,
  session_id: row.session_id,
  variant: row.variant,
  category: row.category,
  pinned: row.pinned === 1,
  unassigned: row.wanted_scope !== null,
  source: row.source,
  event_at: iso(row.at),
  saved_at: iso(row.saved_at),
  updated_at: iso(row.updated_at),
});

export function insert(row: Record<string, SqlValue>): Statement {
  const columns = Object.keys(row);
  return [`INSERT INTO facts (${columns}) VALUES (${columns.map(() => "?")})`, ...Object.values(row)];
}

export function update(changes: Record<string, SqlValue>, condition: string, value: SqlValue): Statement {
  return [
    `UPDATE facts SET ${Object.keys(changes).map((column) => `${column} = ?`)} WHERE ${condition} = ?`,
    ...Object.values(changes),
    value,
  ];
}

export const columnsOf = ({ game, variant, playthrough, wanted_scope }: Place) => ({
  game,
  variant,
  playthrough,
  wanted_scope,
});

export const mute = (turn: string | null, forgotten: boolean): Statement => [
  `INSERT INTO muted_turns SELECT value, ? FROM json_each(json_array(?)) WHERE value NOTNULL
   ON CONFLICT DO UPDATE SET forgotten = max(forgotten, excluded.forgotten)`,
  ...[Number(forgotten), turn],
];
