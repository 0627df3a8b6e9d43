import type { Database } from "../../core/database.ts";
import type { Run } from "../playthroughs/games.ts";
import { asElsewhere, whereIs } from "./hits.ts";

export interface RecentChat {
  /** Absent when it could give away something that may not be recalled here. */
  title?: string;
  at: number;
  playthrough?: string;
}

/** Last spoken in first. */
export async function recentChats(
  database: Database,
  here: Run | undefined,
  exceptChatId: string | null,
  limit: number,
): Promise<RecentChat[]> {
  const rows = await database.all<{
    title: string | null;
    at: number;
    run: number | null;
    place: string | null;
  }>(
    `WITH recent AS MATERIALIZED (
       SELECT id, title, (SELECT at FROM messages WHERE chat_id = chats.id ORDER BY seq DESC LIMIT 1) AS at
       FROM chats WHERE id IS NOT ? AND at NOTNULL ORDER BY at DESC LIMIT ?
     ), placed AS (
       SELECT *, (SELECT playthrough FROM messages WHERE chat_id = recent.id AND playthrough NOTNULL ORDER BY seq DESC LIMIT 1) AS run
       FROM recent
     )
     SELECT at, run, ${whereIs("run")} AS place, iif(
       (SELECT count(*) FROM messages WHERE chat_id = placed.id) = (
         SELECT count(*) FROM live_messages WHERE chat_id = placed.id AND (playthrough ISNULL OR playthrough = ?)
           AND turn NOT IN (SELECT turn FROM muted_turns)
       ), title, NULL) AS title
     FROM placed ORDER BY at DESC`,
    ...[exceptChatId, limit, here?.seq ?? null],
  );
  return rows.map(({ title, at, run, place }) => ({
    title: title ?? undefined,
    at,
    playthrough: run === null ? undefined : asElsewhere(place).label,
  }));
}
