import type { Game } from "../../protocol/playthroughs.ts";
import { request } from "../api/http.ts";
import { change, pathOfRun, type Run } from "../api/memory.ts";
import { hrefOf } from "../route.ts";

export function runOf(game: Game | undefined, id = game?.active_session_id): Run | undefined {
  const playthrough = game?.sessions.find(({ session_id }) => session_id === id);
  return game && playthrough && { game, playthrough };
}

export const isActive = ({ game, playthrough }: Run) => game.active_session_id === playthrough.session_id;
export const isPlaying = (run: Run) => run.game.current && isActive(run);

export const hrefOfRun = ({ game, playthrough }: Run) =>
  hrefOf("games", game.process, playthrough.session_id);

export const pickGame = (process: string | null) => change("PUT", "/api/game-state/current", { process });

/** The playthrough goes first, so that Pip never arrives in, and recaps, the game's previous one. */
export async function play(run: Run): Promise<void> {
  await request("PUT", `${pathOfRun(run)}/active`);
  await pickGame(run.game.process);
}
