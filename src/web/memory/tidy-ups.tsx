import { useMutation, useQuery } from "@tanstack/react-query";
import { Sparkles, Undo2 } from "lucide-react";
import type { Consolidation } from "../../protocol/memory.ts";
import { change, tidyUpsQuery, useAction } from "../api/memory.ts";
import { counted, formatMoment } from "../format.ts";
import { Banner, Empty, Loaded, Spinner } from "../ui/feedback.tsx";
import { Paged } from "../ui/paged.tsx";

function Edit({ before, after }: Consolidation["edits"][number]) {
  return (
    <div className="tidy-edit">
      <span className="badge">{after === null ? "Removed" : after === before ? "Sorted" : "Reworded"}</span>
      <div className="grow">
        {after !== before && <del dir="auto">{before}</del>}
        {after !== null && <ins dir="auto">{after}</ins>}
      </div>
    </div>
  );
}

function TidyUp({ run: { id, at, edits }, onUndo }: { run: Consolidation; onUndo: () => void }) {
  const act = useAction();
  const undo = () => change("DELETE", `/api/memory/consolidations/${id}`).then(onUndo);
  return (
    <li className="card titled">
      <div className="row">
        <h2 className="grow">
          {formatMoment(at)} <span className="badge">{counted(edits.length, "change")}</span>
        </h2>
        <button type="button" className="button small" onClick={() => act(undo)}>
          <Undo2 /> Undo
        </button>
      </div>
      <div className="stack">
        <Paged items={edits} size={10} more="Show more changes">
          {(shown) => shown.map((edit) => <Edit key={edit.fact_id + edit.before} {...edit} />)}
        </Paged>
      </div>
    </li>
  );
}

function History({ runs, onUndo }: { runs: Consolidation[]; onUndo: () => void }) {
  if (runs.length === 0)
    return (
      <Empty icon={Sparkles} title="No tidy-ups yet">
        Every change that Pip makes is listed here, and can be undone.
      </Empty>
    );
  return (
    <Paged items={runs} size={10} more="Show earlier tidy-ups">
      {(shown) => (
        <ul className="stack" aria-label="Tidy-ups">
          {shown.map((run) => (
            <TidyUp key={run.id} run={run} onUndo={onUndo} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

export function TidyUps() {
  const query = useQuery(tidyUpsQuery);
  const tidy = useMutation({ mutationFn: () => change<Consolidation>("POST", "/api/memory/consolidations") });
  const changes = tidy.data?.edits.length;
  return (
    <>
      <div className="row wrap">
        <p className="help grow">
          When things are quiet, Pip writes the journal, merges facts that repeat each other and drops plans
          that are over. Pinned facts are left alone.
        </p>
        <button type="button" className="button" onClick={() => tidy.isPending || tidy.mutate()}>
          {tidy.isPending ? <Spinner /> : <Sparkles />} {tidy.isPending ? "Tidying…" : "Tidy now"}
        </button>
      </div>
      {tidy.error && <Banner tone="error">{tidy.error.message}</Banner>}
      {changes !== undefined && (
        <Banner>
          {changes > 0 ? `Tidied, with ${counted(changes, "change")}.` : "No fact was changed."}
        </Banner>
      )}
      <Loaded query={query}>{(runs) => <History runs={runs} onUndo={tidy.reset} />}</Loaded>
    </>
  );
}
