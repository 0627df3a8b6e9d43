import "./timeline.css";
import { Flag, GitFork, Rewind, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import type { TimelineEntry } from "../../protocol/playthroughs.ts";
import { path } from "../api/http.ts";
import { change, pathOfRun, type Run, useAction } from "../api/memory.ts";
import { dateOf, formatDate, formatMoment, formatTime } from "../format.ts";
import { Confirm } from "../ui/dialog.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { Paged } from "../ui/paged.tsx";

interface Context {
  run: Run;
  onOpen: (dialog: "rewind" | "fork", checkpointId: string) => void;
}
type EntryProps = Context & { entry: TimelineEntry };

function CheckpointActions({ run, entry: { id, text }, onOpen }: EntryProps) {
  const [confirming, setConfirming] = useState(false);
  const act = useAction();
  return (
    <div className="actions">
      <IconButton
        icon={Rewind}
        label={`Rewind to ${text}`}
        className="small"
        onClick={() => onOpen("rewind", id)}
      />
      <IconButton
        icon={GitFork}
        label={`Fork from ${text}`}
        className="small"
        onClick={() => onOpen("fork", id)}
      />
      <IconButton
        icon={Trash2}
        label={`Delete ${text}`}
        className="small"
        onClick={() => setConfirming(true)}
      />
      {confirming && (
        <Confirm
          title="Delete this checkpoint?"
          action="Delete"
          onConfirm={() => act(() => change("DELETE", pathOfRun(run) + path`/checkpoints/${id}`))}
          onClose={() => setConfirming(false)}
        >
          Only the mark “{text}” is deleted. What Pip remembers stays as it is.
        </Confirm>
      )}
    </div>
  );
}

function UndoRewind({ id }: { id: string }) {
  const act = useAction();
  return (
    <button
      type="button"
      className="button small"
      onClick={() => act(() => change("DELETE", path`/api/rewinds/${id}`))}
    >
      <Undo2 /> Undo
    </button>
  );
}

function Entry(props: EntryProps) {
  const { kind, id, at, text, state, to } = props.entry;
  const lostAs = kind === "rewind" ? "Overruled" : "Lost in a rewind";
  return (
    <li data-kind={kind} data-state={state}>
      <time dateTime={at}>{formatTime(at)}</time>
      <span className="timeline-mark">
        {kind === "checkpoint" && <Flag role="img" aria-label="Checkpoint" />}
        {kind === "rewind" && <Rewind />}
      </span>
      <div className="timeline-body">
        <p>
          <bdi>{to ? `Rewound to ${text ? `“${text}”` : formatMoment(to)}` : text}</bdi>{" "}
          {state !== "current" && <span className="badge">{state === "lost" ? lostAs : "Replaced"}</span>}
        </p>
        {kind === "checkpoint" && <CheckpointActions {...props} />}
        {kind === "rewind" && state === "current" && <UndoRewind id={id} />}
      </div>
    </li>
  );
}

export function Timeline({ entries, ...context }: Context & { entries: TimelineEntry[] }) {
  return (
    <section className="stack" aria-label="Timeline">
      <Paged items={entries} size={100} more="Show earlier">
        {(shown) =>
          [...Map.groupBy(shown, ({ at }) => dateOf(at))].map(([date, ofDay]) => (
            <div key={date} className="stack tight">
              <h2 className="date-heading">{formatDate(date)}</h2>
              <ol className="timeline">
                {ofDay.map((entry) => (
                  <Entry key={entry.id + entry.at} entry={entry} {...context} />
                ))}
              </ol>
            </div>
          ))
        }
      </Paged>
    </section>
  );
}
