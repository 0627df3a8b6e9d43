import { ArrowLeft, Flag, GitFork, History, Rewind } from "lucide-react";
import { useState } from "react";
import { type Run, useTimeline } from "../api/memory.ts";
import { hrefOf } from "../route.ts";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { PlayButton } from "./game-card.tsx";
import { Timeline } from "./timeline.tsx";
import { ForkDialog, MarkDialog, RewindDialog } from "./timeline-dialogs.tsx";

const DIALOGS = { mark: MarkDialog, rewind: RewindDialog, fork: ForkDialog };

export function PlaythroughPage({ run }: { run: Run }) {
  const query = useTimeline(run);
  const [open, setOpen] = useState<{ dialog: keyof typeof DIALOGS; checkpointId?: string }>();
  const OpenDialog = open && DIALOGS[open.dialog];
  const { game, playthrough } = run;
  return (
    <div className="page stack games">
      <header className="stack tight">
        <a className="back" href={hrefOf("games")}>
          <ArrowLeft /> All games
        </a>
        <div className="row">
          <h1 className="grow">{playthrough.name}</h1>
          <PlayButton run={run} />
        </div>
        <p className="help">
          {game.title}
          {playthrough.variant && ` · ${playthrough.variant} modpack`}
        </p>
      </header>
      <Loaded query={query}>
        {({ entries }) => (
          <>
            <div className="row wrap">
              <button type="button" className="button primary" onClick={() => setOpen({ dialog: "mark" })}>
                <Flag /> Checkpoint
              </button>
              <button type="button" className="button" onClick={() => setOpen({ dialog: "rewind" })}>
                <Rewind /> Rewind
              </button>
              <button type="button" className="button" onClick={() => setOpen({ dialog: "fork" })}>
                <GitFork /> Fork
              </button>
            </div>
            {entries.length > 0 ? (
              <Timeline
                run={run}
                entries={entries}
                onOpen={(dialog, checkpointId) => setOpen({ dialog, checkpointId })}
              />
            ) : (
              <Empty icon={History} title="Nothing has happened yet">
                What you tell Pip about this playthrough appears here, with your checkpoints.
              </Empty>
            )}
          </>
        )}
      </Loaded>
      {OpenDialog && (
        <OpenDialog
          run={run}
          checkpoints={query.data?.entries.filter(({ kind }) => kind === "checkpoint") ?? []}
          checkpointId={open.checkpointId}
          onClose={() => setOpen(undefined)}
        />
      )}
    </div>
  );
}
