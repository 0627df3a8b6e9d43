import "./game-bar.css";
import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Gamepad2, History } from "lucide-react";
import { useState } from "react";
import { gamesQuery } from "../api/memory.ts";
import { GamePicker } from "./game-picker.tsx";
import { hrefOfRun, runOf } from "./playing.ts";

/** Says above the chat which game and playthrough Pip takes the talk to be about. */
export function GameBar() {
  const { data: games } = useQuery(gamesQuery);
  const [picking, setPicking] = useState(false);
  const run = runOf(games?.find(({ current }) => current));
  return (
    <div className="game-bar" data-playing={run !== undefined}>
      {games && (
        <button
          type="button"
          className="button small quiet"
          aria-haspopup="dialog"
          onClick={() => setPicking(true)}
        >
          <Gamepad2 />
          {run ? (
            <>
              <strong className="truncated">{run.game.title}</strong>{" "}
              <span className="truncated">
                {[run.playthrough.name, run.playthrough.variant].filter(Boolean).join(" · ")}
              </span>
            </>
          ) : (
            "Pick a game"
          )}
          <ChevronDown />
        </button>
      )}
      {run && (
        <a className="icon-button small" href={hrefOfRun(run)} aria-label="Timeline" title="Timeline">
          <History />
        </a>
      )}
      {picking && <GamePicker onClose={() => setPicking(false)} />}
    </div>
  );
}
