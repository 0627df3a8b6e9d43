import "./games-view.css";
import { useQuery } from "@tanstack/react-query";
import { Gamepad2 } from "lucide-react";
import { useState } from "react";
import { gamesQuery, pathOfRun } from "../api/memory.ts";
import { useRoute } from "../route.ts";
import { Banner, Empty, Loaded } from "../ui/feedback.tsx";
import { Paged } from "../ui/paged.tsx";
import { GameCard } from "./game-card.tsx";
import { GamePicker } from "./game-picker.tsx";
import { runOf } from "./playing.ts";
import { PlaythroughPage } from "./playthrough-page.tsx";

export function GamesView() {
  const query = useQuery(gamesQuery);
  const { section, item } = useRoute();
  const [picking, setPicking] = useState(false);
  const run = runOf(
    query.data?.find(({ process }) => process === section),
    item,
  );
  if (run) return <PlaythroughPage key={pathOfRun(run)} run={run} />;
  return (
    <div className="page stack games">
      <header className="row wrap">
        <div className="stack tight grow">
          <h1>Games</h1>
          <p className="help">Each playthrough has its own memory.</p>
        </div>
        <button
          type="button"
          className="button primary"
          disabled={!query.data}
          onClick={() => setPicking(true)}
        >
          <Gamepad2 /> Pick a game
        </button>
      </header>
      {section && query.data && <Banner>That playthrough is not here. It may have been deleted.</Banner>}
      <Loaded query={query}>
        {(games) =>
          games.length === 0 ? (
            <Empty icon={Gamepad2} title="No games yet">
              Pick one, and Pip follows your progress in it.
            </Empty>
          ) : (
            <Paged items={games} size={20} more="Show more games">
              {(shown) => (
                <ul className="stack" aria-label="Games">
                  {shown.map((game) => (
                    <GameCard key={game.process} game={game} />
                  ))}
                </ul>
              )}
            </Paged>
          )
        }
      </Loaded>
      {picking && <GamePicker onClose={() => setPicking(false)} />}
    </div>
  );
}
