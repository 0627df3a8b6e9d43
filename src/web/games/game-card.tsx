import { Pencil, Play, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Game } from "../../protocol/playthroughs.ts";
import { path } from "../api/http.ts";
import { change, pathOfRun, type Run, useAction } from "../api/memory.ts";
import { counted, formatMoment } from "../format.ts";
import { Confirm } from "../ui/dialog.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { Paged } from "../ui/paged.tsx";
import { hrefOfRun, isPlaying, play } from "./playing.ts";
import { PlaythroughForm } from "./playthrough-form.tsx";

export function PlayButton({ run }: { run: Run }) {
  const act = useAction();
  if (isPlaying(run)) return <span className="badge good">Playing</span>;
  return (
    <button
      type="button"
      className="button small"
      aria-label={`Play ${run.playthrough.name}`}
      onClick={() => act(() => play(run))}
    >
      <Play /> Play
    </button>
  );
}

function PlaythroughRow({ run }: { run: Run }) {
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  const act = useAction();
  const { name, variant, updated_at } = run.playthrough;
  return (
    <div className="row playthrough">
      <div className="grow">
        <a href={hrefOfRun(run)} title="Open its timeline">
          {name}
        </a>
        <p className="help">
          {variant && `${variant} modpack · `}Last played {formatMoment(updated_at)}
        </p>
      </div>
      <PlayButton run={run} />
      <div className="actions">
        <IconButton
          icon={Pencil}
          label={`Edit ${name}`}
          className="small"
          onClick={() => setDialog("edit")}
        />
        <IconButton
          icon={Trash2}
          label={`Delete ${name}`}
          className="small"
          onClick={() => setDialog("delete")}
        />
      </div>
      {dialog === "edit" && <PlaythroughForm {...run} onClose={close} />}
      {dialog === "delete" && (
        <Confirm
          title="Delete this playthrough?"
          action="Delete"
          onConfirm={() => act(() => change("DELETE", pathOfRun(run)))}
          onClose={close}
        >
          “{name}” is deleted for good, with its facts, checkpoints and journal. Its chats stay.
        </Confirm>
      )}
    </div>
  );
}

export function GameCard({ game }: { game: Game }) {
  const [dialog, setDialog] = useState<"new" | "delete">();
  const close = () => setDialog(undefined);
  const act = useAction();
  const { title, process, sessions } = game;
  return (
    <li className="card titled game" aria-label={title}>
      <div className="row">
        <h2 className="grow">{title}</h2>
        <div className="actions">
          <IconButton
            icon={Plus}
            label={`New playthrough of ${title}`}
            className="small"
            onClick={() => setDialog("new")}
          />
          <IconButton
            icon={Trash2}
            label={`Delete ${title}`}
            className="small"
            onClick={() => setDialog("delete")}
          />
        </div>
        {dialog === "new" && <PlaythroughForm game={game} onClose={close} />}
        {dialog === "delete" && (
          <Confirm
            title="Delete this game?"
            action="Delete"
            onConfirm={() => act(() => change("DELETE", path`/api/game-state/games/${process}`))}
            onClose={close}
          >
            All that Pip knows about “{title}” is deleted for good
            {sessions.length > 0 && `, with ${counted(sessions.length, "playthrough")}`}. Its chats stay.
          </Confirm>
        )}
      </div>
      {sessions.length === 0 && <p className="help">No playthrough yet.</p>}
      <Paged items={sessions} size={8} more="Show older playthroughs">
        {(shown) =>
          shown.map((playthrough) => (
            <PlaythroughRow key={playthrough.session_id} run={{ game, playthrough }} />
          ))
        }
      </Paged>
    </li>
  );
}
