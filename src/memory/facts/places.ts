import type { SqlValue } from "../../core/database.ts";
import type { FactInput, FactScope } from "../../protocol/memory.ts";
import { FIRST_ID, type Games, gameKey, type Run } from "../playthroughs/games.ts";

/** Where a fact holds. All null is the player, whatever the game. */
export interface Place {
  game: string | null;
  variant: string | null;
  playthrough: number | null;
  /** The scope that it should have had, when its game was not known. */
  wanted_scope: string | null;
}

export const EVERYWHERE: Place = { game: null, variant: null, playthrough: null, wanted_scope: null };

export const scopeOf = ({ game, playthrough }: Pick<Place, "game" | "playthrough">): FactScope =>
  playthrough !== null ? "session" : game !== null ? "game" : "user";

/** That scope, as seen from a playthrough. With none, it becomes the user's, and never another game's. */
export function placeIn(run: Run | undefined, scope: FactScope): Place {
  if (scope === "user") return EVERYWHERE;
  if (!run) return { ...EVERYWHERE, wanted_scope: scope };
  return {
    ...EVERYWHERE,
    game: run.game,
    ...(scope === "game" ? { variant: run.variant } : { playthrough: run.seq }),
  };
}

/** The place that a request names. What it leaves out is taken from what is being played. */
export async function placeNamed(input: Omit<FactInput, "content">, games: Games): Promise<Place> {
  const [named, id] = [input.process?.trim(), input.session_id?.trim()];
  const scope = input.scope ?? (id && named ? "session" : named ? "game" : "user");
  const process = named || games.here?.process;
  // An id means nothing without its game: every game has a "default".
  if (scope === "user" || !process || (id && !named)) return placeIn(undefined, scope);
  if (scope === "game") {
    await games.ensure(process);
    const played = gameKey(process) === games.here?.game ? games.here.variant : null;
    return {
      ...EVERYWHERE,
      game: gameKey(process),
      variant: input.variant === undefined ? played : input.variant?.trim() || null,
    };
  }
  const runId = id || ((await games.active(process))?.id ?? FIRST_ID);
  await games.ensure(process, runId);
  return placeIn(await games.require(process, runId), scope);
}

type Condition = [sql: string, ...params: SqlValue[]];

export const samePlace = ({ game, variant, playthrough }: Place): Condition => [
  "game IS ? AND variant IS ? COLLATE NOCASE AND playthrough IS ?",
  ...[game, variant, playthrough],
];

/** The facts of a game, a modpack and a playthrough that hold in this one. */
export const ofRun = (run: Run | undefined): Condition => [
  "(game = ? AND coalesce(playthrough = ?, variant = ? COLLATE NOCASE, variant ISNULL AND playthrough ISNULL))",
  ...[run?.game ?? null, run?.seq ?? null, run?.variant ?? null],
];

/** The player's own facts. One that is still waiting for its game is not about the game being played. */
export const ofPlayer = (run: Run | undefined): string =>
  run ? "(game ISNULL AND wanted_scope ISNULL)" : "game ISNULL";

/** Every fact that may reach the prompt there. */
export function heldIn(run: Run | undefined): Condition {
  const [sql, ...params] = ofRun(run);
  return [`(${ofPlayer(run)} OR ${sql})`, ...params];
}
