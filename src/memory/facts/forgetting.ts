import type { Statement } from "../../core/database.ts";
import type { FactScope } from "../../protocol/memory.ts";
import type { Ledger } from "../ledger.ts";
import type { Mention, Recall } from "../recall/recall.ts";
import { coverage, keyTerms } from "../recall/search-terms.ts";
import { type FactRow, type Facts, mute } from "./facts.ts";

type Doomed = Pick<FactRow, "content" | "source_turn" | "playthrough" | "at">;
type Said = Pick<Mention, "turn" | "playthrough" | "at">;

/** A text with this share of a fact's words says the same thing. */
const RETELLS = 0.6;
/** A word in more messages than this is ordinary talk, and gives nothing away. */
const RARE_MENTIONS = 30;
const SCOPES: Record<FactScope, string> = {
  user: "game ISNULL",
  game: "game NOTNULL AND playthrough ISNULL",
  session: "playthrough NOTNULL",
};

export type Forgetting = ReturnType<typeof createForgetting>;

/** Deletes facts, and with them every way by which their words could come back into a prompt. */
export function createForgetting({ database, alone, changed }: Ledger, facts: Facts, recall: Recall) {
  let count = 0;

  /** The messages that tell or repeat a fact, and the words that would give it away alone. */
  async function tracesOf(fact: Doomed, mentionsOf: (term: string) => Promise<Mention[]>) {
    const terms = keyTerms(fact.content);
    const names = keyTerms(fact.content.match(/(?<=\S\s+)\p{Lu}[\p{L}'’]+/gu)?.join(" ") ?? "");
    const said: Said[] = [];
    const giveaways: string[] = [];
    const retells = (message: Mention) =>
      message.turn === fact.source_turn || coverage(terms, message.content) >= RETELLS;
    for (const term of terms) {
      // "I am level 12" in another playthrough is another fact.
      const mentions = (await mentionsOf(term)).filter(
        ({ playthrough }) =>
          fact.playthrough === null || (playthrough ?? fact.playthrough) === fact.playthrough,
      );
      const onlyFromFact = mentions.every(
        (message) => retells(message) || (message.role !== "user" && message.at >= fact.at),
      );
      const giveaway =
        mentions.length <= RARE_MENTIONS &&
        (onlyFromFact || (fact.playthrough === null && names.includes(term)));
      if (giveaway) giveaways.push(term);
      said.push(...mentions.filter((message) => giveaway || retells(message)));
    }
    return {
      said,
      shows: (text: string) => coverage(giveaways, text) > 0 || coverage(terms, text) >= RETELLS,
    };
  }

  async function scrub(doomed: Doomed[]): Promise<Statement[]> {
    const known = new Map<string, Promise<Mention[]>>();
    const mentionsOf = (term: string) =>
      known.get(term) ?? (known.set(term, recall.mentions(term)).get(term) as Promise<Mention[]>);
    const traces: Awaited<ReturnType<typeof tracesOf>>[] = [];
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
