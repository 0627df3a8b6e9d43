import type { Statement } from "../../core/database.ts";
import { heldIn } from "../facts/places.ts";
import type { Run } from "../playthroughs/games.ts";

export interface Reach {
  exceptChatId?: string | null;
  /** Leaves out other games' and playthroughs' messages, and any that a fact came from. */
  unasked?: boolean;
}

/** A condition on `live_messages AS message`. A turn that asked for a fact to be saved is found as that fact. */
export const recallable = (
  here: Run | undefined,
  { exceptChatId = null, unasked = false }: Reach,
): Statement => [
  `message.chat_id IS NOT ? AND message.turn NOT IN (SELECT turn FROM muted_turns)
   AND (NOT ? OR message.playthrough ISNULL OR message.playthrough = ?)
   AND NOT EXISTS (SELECT 1 FROM facts WHERE source_turn = message.turn AND (? OR facts.source = 'conversation'))`,
  ...[exceptChatId, Number(unasked), here?.seq ?? null, Number(unasked)],
];

/** The cross joins keep SQLite to the order of the list, which lets a LIMIT end the work early. */
const listed = (source: string, view: string, alias: string) =>
  `json_each(?) AS listed CROSS JOIN recall_items AS item ON item.id = listed.value AND +item.source = '${source}'
   CROSS JOIN ${view} AS ${alias} ON ${alias}.seq = item.seq`;

// Each gives what follows FROM, for those of these items that may be shown.

export function visibleMessages(ids: number[], here: Run | undefined, reach: Reach): Statement {
  const [condition, ...params] = recallable(here, reach);
  return [
    `${listed("messages", "live_messages", "message")} WHERE ${condition}`,
    JSON.stringify(ids),
    ...params,
  ];
}

export function visibleFacts(ids: number[], here: Run | undefined): Statement {
  const [held, ...params] = heldIn(here);
  return [
    `json_each(?) AS listed CROSS JOIN recall_items AS item ON item.id = listed.value AND +item.source = 'facts'
     CROSS JOIN facts AS fact ON fact.seq = item.seq
     WHERE EXISTS (SELECT 1 FROM live_facts WHERE live_facts.seq = item.seq AND ${held})`,
    ...[JSON.stringify(ids), ...params],
  ];
}

export const visibleJournal = (ids: number[], here: Run | undefined): Statement => [
  `${listed("summaries", "live_summaries", "entry")} WHERE entry.playthrough ISNULL OR entry.playthrough = ?`,
  ...[JSON.stringify(ids), here?.seq ?? null],
];
