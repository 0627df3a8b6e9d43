import type { SqlValue, Statement } from "../../core/database.ts";
import { Fault } from "../../core/fault.ts";
import type { Category, FactChanges, FactOrigin, FactSource } from "../../protocol/memory.ts";
import { iso, type Ledger, newId } from "../ledger.ts";
import { touch } from "../playthroughs/games.ts";
import { isLost } from "../playthroughs/migration.ts";
import { withDates } from "./dates.ts";
import { guessCategory } from "./filing.ts";
import { type Place, samePlace, scopeOf } from "./places.ts";
import { columnsOf, type FactRow, insert, mute, update } from "./rows.ts";
import { normalise, topicOf } from "./wording.ts";

export interface NewFact {
  content: string;
  place: Place;
  category?: Category | null;
  pinned?: boolean | null;
  /** The id of the fact that this one takes over from. Plain cases, such as a new level, need none. */
  supersedes?: string | null;
}

export interface Origin {
  source: FactSource;
  /** The player's message that it came from, and its words when no stored chat has them. */
  turnId?: string;
  words?: string;
  /** When it was told; now by default. */
  at?: number;
}

export const DUPLICATE_FACT = "duplicate_fact";
export const FORGOTTEN_TURN = "forgotten_turn";
const SOURCE_WORDS_CHARS = 1_000;

const duplicate = () =>
  new Fault("conflict", DUPLICATE_FACT, "That is already remembered, so nothing was changed.");

function wording(text: string) {
  const content = text.trim();
  const identity = normalise(content);
  if (!identity)
    throw new Fault("input", "empty_fact", "The fact is empty. Write what should be remembered.");
  return { content, identity, topic: topicOf(content) };
}

export type Facts = ReturnType<typeof createFacts>;

export function createFacts({ database, now, alone, changed }: Ledger) {
  /** Live facts. `rest` follows WHERE. */
  const where = (rest: string, ...params: SqlValue[]) =>
    database.all<FactRow>(`SELECT * FROM live_facts WHERE ${rest}`, ...params);

  async function require(id: string): Promise<FactRow> {
    const [fact] = await where("id = ?", id);
    if (fact) return fact;
    throw new Fault(
      "missing",
      "no_such_fact",
      `There is no fact "${id}". It may have been replaced or forgotten.`,
    );
  }

  async function inPlace(place: Place, column: "identity" | "topic" | "id", value: string | null) {
    const [sql, ...params] = samePlace(place);
    // The plus keeps SQLite to the index of the one column that narrows it down.
    return (
      await where(
        `${column} = ? AND +${sql.replace("AND playthrough", "AND +playthrough")} ORDER BY at DESC`,
        value,
        ...params,
      )
    )[0];
  }

  /** Looks among replaced and rewound facts too. A pinned fact's thread takes no more. */
  async function threadOf(place: Place, condition: string, ...values: SqlValue[]) {
    const [sql, ...params] = samePlace(place);
    const found = await database.get<{ thread: string }>(
      `SELECT thread FROM facts WHERE ${condition} AND +${sql}
       AND NOT EXISTS (SELECT 1 FROM facts AS other WHERE other.thread = facts.thread AND pinned)`,
      ...[...values, ...params],
    );
    return found?.thread;
  }

  async function refuseForgotten({ turnId = "" }: Origin): Promise<void> {
    if (await database.get("SELECT 1 FROM muted_turns WHERE turn = ? AND forgotten", turnId))
      throw new Fault(
        "conflict",
        FORGOTTEN_TURN,
        "That came from a message which has been forgotten, so it was not saved.",
      );
  }

  async function write(statements: Statement[]): Promise<void> {
    await database.transaction(statements);
    changed("memory");
  }

  function provenance({ source, turnId, words, at }: Origin) {
    const saved_at = now();
    const source_words = words?.slice(0, SOURCE_WORDS_CHARS).toWellFormed() ?? null;
    return {
      source,
      source_turn: turnId ?? null,
      source_words,
      at: at ?? saved_at,
      saved_at,
      updated_at: saved_at,
    };
  }

  /** A further row in a fact's thread, which takes over from it. */
  const successor = (fact: FactRow, changes: Record<string, SqlValue>) =>
    insert({
      ...{
        id: fact.id,
        thread: fact.thread,
        category: fact.category,
        pinned: 0,
        ...wording(fact.content),
        ...columnsOf(fact),
      },
      ...{ source: fact.source, source_turn: fact.source_turn, source_words: fact.source_words },
      ...{ at: fact.at, saved_at: fact.saved_at, updated_at: now(), ...changes },
    });

  return {
    where,
    require,

    /** The one write path. A fact whose moment has since been rewound is kept, hidden with the rest of that stretch. */
    add: ({ content, place, category, pinned, supersedes }: NewFact, origin: Origin): Promise<FactRow> =>
      alone(async () => {
        const told = provenance(origin);
        const words = wording(origin.source === "import" ? content : withDates(content, new Date(told.at)));
        await refuseForgotten(origin);
        if (await inPlace(place, "identity", words.identity)) throw duplicate();
        const imported = origin.source === "import";
        if (imported && (await threadOf(place, "identity = ? AND at = ?", words.identity, told.at)))
          throw duplicate();
        // A note with no date may be older than what is known.
        const topic = imported && origin.at === undefined ? null : words.topic;
        const older = await (supersedes ? inPlace(place, "id", supersedes) : inPlace(place, "topic", topic));
        if (supersedes && !older) {
          const advice = `There is no fact "${supersedes}" in the same scope for this one to supersede.`;
          throw new Fault("missing", "no_such_fact", advice);
        }
        const id = newId();
        // Joining a rewound twin's thread keeps the two from standing side by side when the rewind is undone.
        const thread = older
          ? !older.pinned && older.thread
          : place.playthrough !== null &&
            (await threadOf(
              place,
              `(identity = ? OR topic = ?) AND ${isLost("facts")}`,
              words.identity,
              topic,
            ));
        const row = {
          ...{ id, thread: thread || id, pinned: Number(pinned ?? false) },
          ...{
            category: category ?? guessCategory(content, scopeOf(place)),
            ...words,
            ...columnsOf(place),
            ...told,
          },
        };
        await write([
          // When the player went on after a pause, the whole sentence replaces its first half.
          [
            "DELETE FROM facts WHERE source_turn = ? AND instr(?, identity || ' ') = 1",
            told.source_turn,
            words.identity,
          ],
          insert(row),
          touch(place.playthrough, told.at),
        ]);
        const stored = await database.get<FactRow>(
          `SELECT facts.*, process, playthroughs.id AS session_id FROM facts LEFT JOIN games ON key = facts.game
             LEFT JOIN playthroughs ON playthroughs.seq = playthrough WHERE facts.id = ?`,
          id,
        );
        return stored as FactRow;
      }),

    /** The owner's own correction, or with `place` a refiling. It keeps its id and its moment. */
    edit: (id: string, { content, category, pinned }: FactChanges, place?: Place): Promise<FactRow> =>
      alone(async () => {
        const fact = await require(id);
        const words = wording(
          content === undefined || content === fact.content
            ? fact.content
            : withDates(content, new Date(now())),
        );
        const twin = await inPlace(place ?? fact, "identity", words.identity);
        if (twin && twin.id !== id) throw duplicate();
        const changes = {
          ...words,
          category: category ?? fact.category,
          pinned: Number(pinned ?? fact.pinned),
          updated_at: now(),
        };
        const moved = place && (place.game !== fact.game || place.playthrough !== fact.playthrough);
        await write([
          // What it had replaced, or been rewound from, belongs to the timeline that it is leaving.
          ...(moved
            ? [["DELETE FROM facts WHERE thread = ? AND seq <> ?", fact.thread, fact.seq] satisfies Statement]
            : []),
          // Undoing a tidy-up must not undo the owner's edit.
          update({ ...changes, run: null }, "seq", fact.seq),
          update(columnsOf(place ?? fact), "thread", fact.thread),
          // The message still says what the fact used to, or would carry it out of its new place.
          ...(words.identity !== fact.identity || moved ? [mute(fact.source_turn, false)] : []),
        ]);
        return (await where("id = ?", id))[0] ?? { ...fact, ...changes };
      }),

    /** Ends a fact that has stopped being true. A rewind to before then brings it back. False if it is pinned or gone. */
    retire: (id: string, origin: Origin): Promise<boolean> =>
      alone(async () => {
        const [fact] = await where("id = ? AND NOT pinned", id);
        await refuseForgotten(origin);
        if (fact) await write([successor(fact, { retired: 1, at: origin.at ?? now() })]);
        return fact !== undefined;
      }),

    /**
     * One edit of a tidying `run`, which deleting that run's rows undoes. `seen` is the fact as the run read it, and
     * `from` the other facts that the edit rests on. False, with nothing changed, if any has changed since.
     */
    tidy: (
      run: number,
      seen: FactRow,
      change: { content?: string; category?: Category; retire?: true },
      from: FactRow[] = [],
    ) =>
      alone(async () => {
        for (const { seq, updated_at } of [seen, ...from])
          if ((await where("seq = ? AND updated_at = ?", seq, updated_at)).length === 0) return false;
        const words = wording(change.content ?? seen.content);
        const twin = await inPlace(seen, "identity", words.identity);
        if (seen.pinned || (!change.retire && twin && twin.id !== seen.id)) return false;
        const at = Math.max(...[seen, ...from].map((fact) => fact.at));
        await write([
          successor(seen, {
            ...words,
            category: change.category ?? seen.category,
            retired: Number(change.retire ?? false),
            run,
            at,
          }),
        ]);
        return true;
      }),

    /** For a turn that only repeats a fact, so that editing the fact is final. */
    keepFromRecall: async (turnId: string) => void (await database.run(...mute(turnId, false))),

    async origin(id: string): Promise<FactOrigin> {
      const fact = await require(id);
      const message = await database.get<{ chat_id: string; id: string; content: string }>(
        "SELECT chat_id, id, content FROM messages WHERE turn = ? AND role = 'user'",
        fact.source_turn,
      );
      const earlier = await database.all<FactRow>(
        "SELECT * FROM kept_facts WHERE thread = ? AND NOT retired AND identity <> ? ORDER BY at DESC, seq DESC",
        ...[fact.thread, fact.identity],
      );
      return {
        source: fact.source,
        event_at: iso(fact.at),
        words: message?.content ?? fact.source_words,
        chat_id: message?.chat_id ?? null,
        message_id: message?.id ?? null,
        earlier: earlier.map(({ content, at }) => ({ content, event_at: iso(at) })),
      };
    },
  };
}
