import type { Statement } from "../../core/database.ts";
import type { FactScope } from "../../protocol/memory.ts";
import type { Ledger } from "../ledger.ts";
import type { Mention, Recall } from "../recall/recall.ts";
import type { Facts } from "./facts.ts";
import { mute } from "./rows.ts";
import { type Doomed, type Traces, tracesOf } from "./traces.ts";

type Said = Pick<Mention, "turn" | "playthrough" | "at">;

const SCOPES: Record<FactScope, string> = {
  user: "game ISNULL",
  game: "game NOTNULL AND playthrough ISNULL",
  session: "playthrough NOTNULL",
};

export type Forgetting = ReturnType<typeof createForgetting>;

/** Deletes facts, and with them every way by which their words could come back into a prompt. */
export function createForgetting({ database, alone, changed }: Ledger, facts: Facts, recall: Recall) {
  let count = 0;

  async function scrub(doomed: Doomed[]): Promise<Statement[]> {
    const known = new Map<string, Promise<Mention[]>>();
    const mentionsOf = (term: string) =>
      known.get(term) ?? (known.set(term, recall.mentions(term)).get(term) as Promise<Mention[]>);
    const traces: Traces[] = [];
    for (const fact of doomed) traces.push(await tracesOf(fact, mentionsOf));
    const shows = (text: string) => traces.some((trace) => trace.shows(text));

    const [unread, lookups, summaries] = await Promise.all([
      database.all<Said & { words: string }>("SELECT * FROM unread_turns"),
      database.all<Said & { results: string }>(
        `SELECT turn, playthrough, at, group_concat(value ->> 'result', ' ') AS results
         FROM messages, json_each(extra, '$.tools') WHERE instr(extra, '"result"') GROUP BY seq`,
      ),
      database.all<{
        seq: number;
        playthrough: number | null;
        content: string;
        from_at: number;
        to_at: number;
      }>("SELECT * FROM summaries"),
    ]);
    const said = [
      ...traces.flatMap((trace) => trace.said),
      ...unread.filter(({ words }) => shows(words)),
      ...lookups.filter(
        ({ results }) =>
          doomed.some(({ content }) => results?.includes(JSON.stringify(content).slice(1, -1))) ||
          shows(results ?? ""),
      ),
    ];
    const turns = new Set([
      ...said.map(({ turn }) => turn),
      ...doomed.flatMap(({ source_turn }) => source_turn ?? []),
    ]);
    // A summary may say it in other words, so any that could have read it goes, and is written again without.
    const tainted = summaries.filter(
      ({ playthrough, content, from_at, to_at }) =>
        shows(content) ||
        [...said, ...doomed].some(
          (source) =>
            (source.playthrough ?? playthrough) === playthrough && source.at >= from_at && source.at <= to_at,
        ),
    );
    return [
      ...[...turns].map((turn) => mute(turn, true)),
      [
        "DELETE FROM summaries WHERE seq IN (SELECT value FROM json_each(?))",
        JSON.stringify(tainted.map(({ seq }) => seq)),
      ],
      ["DELETE FROM unread_turns WHERE turn IN (SELECT turn FROM muted_turns)"],
      ["UPDATE unread_turns SET reply_before = NULL"],
      [
        "UPDATE facts SET source_words = NULL WHERE source_words NOTNULL AND source_turn IN (SELECT turn FROM muted_turns WHERE forgotten)",
      ],
    ];
  }

  /** Takes each fact's whole thread, or an earlier version would surface in its place. */
  const forgetWhere = (condition: string, ...params: string[]) =>
    alone(async () => {
      count++;
      const live = await facts.where(condition, ...params);
      const doomed = await database.all<Doomed>(`SELECT * FROM facts WHERE ${condition}`, ...params);
      await database.transaction([
        ...(await scrub(doomed)),
        [`DELETE FROM facts WHERE ${condition}`, ...params],
      ]);
      count++;
      changed("memory");
      return live.length;
    });

  return {
    /** Changes with every forgetting. Work that read anything before it changed must not write what it made of it. */
    get count(): number {
      return count;
    },
    fact: async (id: string) => void (await forgetWhere("thread = ?", (await facts.require(id)).thread)),
    scopes: (scopes: FactScope[]) => forgetWhere(scopes.map((scope) => `(${SCOPES[scope]})`).join(" OR ")),

    /** For things merely said, and for the request to forget, which repeats them. */
    said: (messages: (Said & { content: string })[]) =>
      alone(async () => {
        count++;
        await database.transaction(
          await scrub(messages.map((message) => ({ ...message, source_turn: message.turn }))),
        );
        count++;
        changed("memory");
      }),
    turn: async (turnId: string) => void (await database.run(...mute(turnId, true))),
  };
}
