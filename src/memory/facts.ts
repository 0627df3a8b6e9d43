import { randomBytes } from "node:crypto";
import type { Clock } from "../core/clock.ts";
import type { Database, Statement } from "../core/database.ts";
import { Fault } from "../core/fault.ts";
import type { Fact, FactInput, FactScope } from "../protocol/memory.ts";

export const FACT_COLUMNS = "id, facts.content, scope, process, session_id, variant, saved_at, source";

export interface Origin {
  source: "conversation" | "app";
  /** The player's message that it came from. */
  turnId?: string;
}

type Place = Pick<Fact, "scope" | "process" | "session_id" | "variant">;

/** A scope that cannot be honoured becomes the user's, never another game's or playthrough's. */
function resolvePlace({ scope, ...given }: FactInput): Place {
  const [process, session_id, variant] = [given.process, given.session_id, given.variant].map((name) =>
    name?.trim(),
  );
  const wanted = scope ?? (session_id ? "session" : process ? "game" : "user");
  if (wanted === "session" && process && session_id)
    return { scope: wanted, process, session_id, variant: null };
  if (wanted === "game" && process)
    return { scope: wanted, process, session_id: null, variant: variant || null };
  return { scope: "user", process: null, session_id: null, variant: null };
}

/** Case, spacing and sentence punctuation make no new fact; signs that carry meaning, as in "+5" or "NG+", do. */
const normalise = (content: string) =>
  content
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’"“”]|[.,!?;:…。]+(?=\s|$)/g, "")
    .replace(/\s+/g, " ")
    .trim();

const identityOf = (place: Place, content: string) =>
  [place.process?.toLowerCase(), place.variant?.toLowerCase(), place.session_id, normalise(content)].join(
    "\n",
  );

function requireContent({ content }: FactInput): string {
  if (!normalise(content))
    throw new Fault("input", "empty_fact", "The fact is empty. Write what should be remembered.");
  return content.trim();
}

export const DUPLICATE_FACT = "duplicate_fact";
const duplicate = () =>
  new Fault("conflict", DUPLICATE_FACT, "That is already remembered, so nothing was changed.");
const noSuchFact = (id: string) =>
  new Fault("missing", "no_such_fact", `There is no fact "${id}". It may already have been forgotten.`);

export type Facts = ReturnType<typeof createFacts>;

export function createFacts(database: Database, clock: Clock, onChange: () => void) {
  /** Forgetting also stops the turn that told the fact from being recalled. */
  async function forgetWhere(condition: string, value: string): Promise<number> {
    const found = await database.all(`SELECT 1 FROM facts WHERE ${condition}`, value);
    await database.transaction([
      [
        `INSERT OR IGNORE INTO unrecalled_turns SELECT source_turn FROM facts WHERE source_turn NOTNULL AND ${condition}`,
        value,
      ],
      [`DELETE FROM facts WHERE ${condition}`, value],
    ]);
    onChange();
    return found.length;
  }

  const get = (id: string) => database.get<Fact>(`SELECT ${FACT_COLUMNS} FROM facts WHERE id = ?`, id);

  return {
    all: () => database.all<Fact>(`SELECT ${FACT_COLUMNS} FROM facts ORDER BY seq`),

    /** Those that hold whatever the game, newest first. */
    general: (limit: number) =>
      database.all<Fact>(
        `SELECT ${FACT_COLUMNS} FROM facts WHERE scope = 'user' ORDER BY seq DESC LIMIT ?`,
        limit,
      ),

    /** The one write path. */
    async add(input: FactInput, { source, turnId }: Origin): Promise<Fact> {
      const content = requireContent(input);
      const place = resolvePlace(input);
      const identity = identityOf(place, content);
      const now = clock.date().toISOString();
      const insert: Statement = [
        `INSERT INTO facts (id, content, identity, scope, process, session_id, variant, source, source_turn, event_at, saved_at)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (identity) DO NOTHING RETURNING ${FACT_COLUMNS}`,
        ...[
          randomBytes(6).toString("hex"),
          content,
          identity,
          place.scope,
          place.process,
          place.session_id,
          place.variant,
        ],
        ...[source, turnId ?? null, now, now],
      ];
      const [fact] = await database.all<Fact>(...insert);
      if (!fact) throw duplicate();
      // When the player went on after a pause, the whole sentence replaces its first half.
      await database.run(
        "DELETE FROM facts WHERE source_turn = ? AND instr(?, identity || ' ') = 1",
        turnId ?? null,
        identity,
      );
      onChange();
      return fact;
    },

    async edit(id: string, input: FactInput): Promise<Fact> {
      const content = requireContent(input);
      const place = resolvePlace({ ...input, scope: undefined });
      if (!(await get(id))) throw noSuchFact(id);
      const [fact] = await database.all<Fact>(
        `UPDATE OR IGNORE facts SET content = ?, identity = ?, scope = ?, process = ?, session_id = ?, variant = ?
         WHERE id = ? RETURNING ${FACT_COLUMNS}`,
        ...[
          content,
          identityOf(place, content),
          place.scope,
          place.process,
          place.session_id,
          place.variant,
          id,
        ],
      );
      if (!fact) throw duplicate();
      onChange();
      return fact;
    },

    async forget(id: string): Promise<void> {
      if (!(await forgetWhere("id = ?", id))) throw noSuchFact(id);
    },

    forgetScopes: (scopes: FactScope[]) =>
      forgetWhere("scope IN (SELECT value FROM json_each(?))", JSON.stringify(scopes)),

    /** For a turn that only repeats a fact, asks to forget one, or told what is now to be forgotten. */
    async keepFromRecall(turnId: string): Promise<void> {
      await database.run("INSERT OR IGNORE INTO unrecalled_turns VALUES (?)", turnId);
    },
  };
}
