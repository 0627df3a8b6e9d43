import { unlessAborted } from "../../core/abort.ts";
import type { Clock } from "../../core/clock.ts";
import type { Database, Statement } from "../../core/database.ts";
import type { Embedder } from "../../core/embedder.ts";
import type { Thinker } from "../../core/thinker.ts";
import { packVector, Sketches } from "./sketches.ts";
import { withoutLabel } from "./speakers.ts";

export interface MeaningParts {
  database: Database;
  clock: Clock;
  embedder: Embedder;
  /** Gives way to speech as the language model's jobs do, and does not wait behind them. */
  whenQuiet: Thinker["whenIdle"];
  logFault(error: unknown): void;
}

const QUIET_MS = 500;
const RETRY_MS = 30_000;
/** Vectors written at once. An interruption loses no more than these. */
const BATCH = 64;
/** Vectors read at once: few enough that a turn's own queries hardly wait behind them. */
const PAGE = 250;
/** More than the model reads. */
const MOST_CHARS = 1_000;
const LAST_EMBEDDED = "(SELECT coalesce(max(id), 0) FROM recall_vectors)";

/** The model knows English. To it, any two texts in another script are much alike. */
const isLatin = (text: string) =>
  (text.match(/\p{sc=Latin}/gu)?.length ?? 0) * 2 > (text.match(/\p{L}/gu)?.length ?? 0);

export type Meanings = ReturnType<typeof createMeanings>;

/** Embeds every item in the background, and finds those that mean much the same as a query. */
export function createMeanings({ database, clock, embedder, whenQuiet, logFault }: MeaningParts) {
  const sketches = { messages: new Sketches(), notes: new Sketches() };
  /** The last item whose vector is in memory. */
  let loadedTo = 0;
  let ready = false;
  let due = false;
  let failing = false;

  async function dropRemoved(): Promise<void> {
    for (;;) {
      const dropped = await database.all<{ id: number }>(
        `DELETE FROM recall_dropped RETURNING id LIMIT ${PAGE}`,
      );
      for (const { id } of dropped) for (const held of Object.values(sketches)) held.remove(id);
      if (dropped.length < PAGE) return;
    }
  }

  async function loadStored(): Promise<boolean> {
    const rows = await database.all<{ id: number; key: number; vector: Uint8Array }>(
      `SELECT id, key, vector FROM recall_vectors JOIN recall_items USING (id) WHERE id > ? ORDER BY id LIMIT ${PAGE}`,
      loadedTo,
    );
    for (const { id, key, vector } of rows) (key > 0 ? sketches.messages : sketches.notes).add(id, vector);
    loadedTo = rows.at(-1)?.id ?? loadedTo;
    return rows.length > 0;
  }

  async function embedNew(signal: AbortSignal): Promise<boolean> {
    const items = await database.all<{ id: number; key: number; text: string }>(
      `SELECT id, key, substr(content, 1, ${MOST_CHARS}) AS text FROM recall_texts WHERE id > ${LAST_EMBEDDED}
       ORDER BY id LIMIT ${BATCH}`,
    );
    const inserts: Statement[] = [];
    // One at a time, so that a query never has more than one text ahead of it.
    for (const { id, key, text } of items) {
      const vector = packVector(await embedder.embed(key > 0 ? withoutLabel(text) : text, signal));
      // The item may have been edited or forgotten meanwhile.
      inserts.push(["INSERT INTO recall_vectors SELECT id, ? FROM recall_items WHERE id = ?", vector, id]);
    }
    if (inserts.length > 0) await database.transaction(inserts);
    return inserts.length > 0;
  }

  async function catchUp(signal: AbortSignal): Promise<void> {
    due = false;
    try {
      await dropRemoved();
      ready = await unlessAborted(embedder.load(), signal);
      while (ready && ((await loadStored()) || (await embedNew(signal)))) {
        signal.throwIfAborted();
        if (due) await dropRemoved();
      }
      failing = false;
    } catch (error) {
      if (signal.aborted) throw error;
      if (!failing) logFault(error);
      [ready, failing] = [false, true];
      schedule(RETRY_MS);
    }
  }

  function schedule(afterMs: number): void {
    due = true;
    whenQuiet("embed", afterMs, catchUp);
  }
  const wake = () => void (due || schedule(QUIET_MS));

  return {
    sketches,
    /** At the start, and whenever the installed models change. */
    lookForModel: () => schedule(QUIET_MS),

    /** The store, for everything that writes what can be searched. */
    watched: {
      ...database,
      run: (...statement) => database.run(...statement).finally(wake),
      transaction: (statements) => database.transaction(statements).finally(wake),
    } satisfies Database as Database,

    /** How many items cannot be found by their meaning yet. With no model, none ever will. */
    async backlog(): Promise<number> {
      if (!(await embedder.installed())) return 0;
      const row = await database.get<{ items: number }>(
        "SELECT count(*) AS items FROM recall_items WHERE id > ?",
        loadedTo,
      );
      return row?.items ?? 0;
    },

    /** Undefined when the model is absent, still loading or too slow: the search then goes by words. */
    async ofQuery(query: string, patienceMs: number): Promise<Float32Array | undefined> {
      if (!ready || !isLatin(query)) return undefined;
      const deadline = new AbortController();
      const cancel = clock.after(patienceMs, () => deadline.abort());
      return unlessAborted(embedder.embed(query.slice(0, MOST_CHARS), deadline.signal), deadline.signal)
        .catch(() => undefined)
        .finally(cancel);
    },
  };
}
