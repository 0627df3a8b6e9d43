import { Fault } from "../../core/fault.ts";
import type { Consolidation } from "../../protocol/memory.ts";
import type { FactRow } from "../facts/rows.ts";
import { iso } from "../ledger.ts";
import { termsOf } from "./grounding.ts";
import type { UpkeepParts } from "./parts.ts";
import { type Edit, proposeEdits } from "./tidying.ts";

const MOST_REMOVED_SHARE = 0.4;
const BETWEEN_RUNS_MS = 20 * 3_600_000;
const GROUP_FACTS = 10;
const MOST_GROUPS = 20;
/** Of one place, newest first. */
const MOST_COMPARED = 500;
/** A longer fact is a note of the owner's own, and would not fit the model's context with others. */
const MOST_FACT_CHARS = 240;

const placeKey = ({ game, variant, playthrough, wanted_scope }: FactRow) =>
  JSON.stringify([game, variant?.toLowerCase(), playthrough, wanted_scope]);

/** Each fact that has changed, with those of its place that are most like it. `facts` are last changed first. */
function* groupsOf(facts: FactRow[], changedSince: number): Generator<FactRow[]> {
  const places = Map.groupBy(facts, placeKey);
  const taken = new Set<FactRow>();
  for (const seed of facts) {
    if (seed.updated_at <= changedSince || taken.has(seed)) continue;
    const terms = new Set(termsOf(seed.content));
    const group = (places.get(placeKey(seed)) ?? [])
      .filter((fact) => !taken.has(fact))
      .slice(0, MOST_COMPARED)
      .map((fact) => ({ fact, shared: termsOf(fact.content).filter((term) => terms.has(term)).length }))
      .sort((a, b) => b.shared - a.shared)
      .slice(0, GROUP_FACTS)
      .map(({ fact }) => fact);
    for (const fact of group) taken.add(fact);
    yield group.sort((a, b) => a.at - b.at);
  }
}

export type Consolidations = ReturnType<typeof createConsolidations>;

/** Runs of tidying. Every edit is a further row in a fact's thread, so a run is undone by deleting its rows. */
export function createConsolidations({
  database,
  now,
  alone,
  changed,
  facts,
  forgetting,
  thinker,
}: UpkeepParts) {
  const lastRunAt = async () =>
    (await database.get<{ at: number | null }>("SELECT max(at) AS at FROM consolidations"))?.at ?? 0;

  /** Newest first, and only runs with edits. */
  async function list(): Promise<Consolidation[]> {
    const rows = await database.all<Consolidation["edits"][number] & { run: number; at: number }>(
      `SELECT run, consolidations.at, edit.id AS fact_id, iif(retired, NULL, content) AS after,
         coalesce((SELECT content FROM facts WHERE id = edit.id AND seq < edit.seq ORDER BY seq DESC LIMIT 1), content) AS before
       FROM facts AS edit JOIN consolidations ON consolidations.id = run WHERE run NOTNULL ORDER BY run DESC, seq`,
    );
    return [...Map.groupBy(rows, ({ run }) => run)].map(([id, edits]) => ({
      id,
      at: iso(edits[0]?.at ?? 0),
      edits: edits.map(({ fact_id, before, after }) => ({ fact_id, before, after })),
    }));
  }

  /** True when it took a fact away. */
  async function apply(run: number, edit: Edit): Promise<boolean> {
    if (edit.kind === "change") return facts.tidy(run, edit.fact, edit).then(() => false);
    if (edit.kind === "remove") return facts.tidy(run, edit.fact, { retire: true }, edit.because);
    const { fact, into, content } = edit;
    // Widened first, so that a crash between the two edits loses nothing.
    if (content && !(await facts.tidy(run, into, { content }, [fact]))) return false;
    const kept = content ? await facts.where("id = ? AND run = ?", into.id, run) : [into];
    if (kept.length === 0) return false;
    await database.run("INSERT INTO merges VALUES (?, ?, ?)", run, into.thread, fact.thread);
    return facts.tidy(run, fact, { retire: true }, kept);
  }

  /** Nothing is written until the model has seen every group, so speech or a failure leaves no half of a run. */
  async function run(changedSince: number, signal: AbortSignal): Promise<Consolidation> {
    const forgettings = forgetting.count;
    const open = await facts.where(
      `NOT pinned AND category <> 'boundaries' AND length(content) <= ${MOST_FACT_CHARS}
       AND id NOT IN (SELECT id FROM left_alone) ORDER BY updated_at DESC`,
    );
    const edits: Edit[] = [];
    for (const group of groupsOf(open, changedSince).take(MOST_GROUPS)) {
      if (forgetting.count !== forgettings) break;
      edits.push(...(await proposeEdits(thinker, group, now(), signal)));
    }
    if (forgetting.count !== forgettings) return run(changedSince, signal);

    const [{ id }] = (await database.all(
      "INSERT INTO consolidations (at) VALUES (?) RETURNING id",
      now(),
    )) as [{ id: number }];
    const removable = new Map(
      [...Map.groupBy(open, placeKey)].map(([place, { length }]) => [
        place,
        Math.floor(length * MOST_REMOVED_SHARE),
      ]),
    );
    for (const edit of edits) {
      const place = placeKey(edit.fact);
      const left = removable.get(place) ?? 0;
      if ((edit.kind === "change" || left > 0) && (await apply(id, edit))) removable.set(place, left - 1);
    }
    // Stamped after its edits, which are then no reason for another run.
    const at = now();
    await database.run("UPDATE consolidations SET at = ? WHERE id = ?", at, id);
    return (await list()).find((done) => done.id === id) ?? { id, at: iso(at), edits: [] };
  }

  return {
    list,
    runNow: (signal: AbortSignal) => run(0, signal),

    async runIfDue(signal: AbortSignal): Promise<void> {
      const since = await lastRunAt();
      if (now() - since < BETWEEN_RUNS_MS) return;
      if ((await facts.where("updated_at > ? LIMIT 1", since)).length > 0) await run(since, signal);
    },

    undo: (id: number) =>
      alone(async () => {
        if (!(await database.get("SELECT 1 FROM facts WHERE run = ?", id)))
          throw new Fault(
            "missing",
            "no_such_consolidation",
            `There is no tidying run ${id} to undo. It may have been undone already.`,
          );
        await database.transaction([
          ["INSERT OR IGNORE INTO left_alone SELECT id FROM facts WHERE run = ?", id],
          ["DELETE FROM merges WHERE run = ?", id],
          ["DELETE FROM facts WHERE run = ?", id],
        ]);
        changed("memory");
      }),
  };
}
