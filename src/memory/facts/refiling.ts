import { codeOf } from "../../core/fault.ts";
import type { FactScope } from "../../protocol/memory.ts";
import type { Games, Run } from "../playthroughs/games.ts";
import { DUPLICATE_FACT, type Facts } from "./facts.ts";
import { guessScope, isAboutLife } from "./filing.ts";
import { namesGame, namesSomeGame } from "./game-names.ts";
import { type Place, placeIn } from "./places.ts";
import type { FactRow } from "./rows.ts";

/** A fact that names no game is taken to be about the one that starts within this long of it. */
const SAME_SITTING_MS = 12 * 3_600_000;

/** Where something said during `run` belongs. A fact that names another game goes to that one, or waits for it. */
export async function placeFor(
  content: string,
  scope: FactScope | undefined,
  run: Run | undefined,
  games: Games,
): Promise<Place> {
  const elsewhere = scope !== "user" && !(run && namesGame(content, run));
  const named = elsewhere ? (await games.all()).find((game) => namesGame(content, game)) : undefined;
  const guess = scope ?? guessScope(content, run !== undefined || named !== undefined);
  if (named) return placeIn(await games.active(named.process), guess);
  return placeIn(elsewhere && namesSomeGame(content, true) ? undefined : run, guess);
}

function scopeFor(fact: FactRow, run: Run, firstTime: boolean, now: number): FactScope | undefined {
  const wanted = fact.wanted_scope as FactScope | null;
  const movable = wanted || (firstTime && !isAboutLife(fact.content, false));
  if (movable && fact.category !== "boundaries" && namesGame(fact.content, run)) {
    const guess = guessScope(fact.content, false);
    return wanted ?? (guess === "session" ? guess : "game");
  }
  const fresh = now - fact.at <= SAME_SITTING_MS && !namesSomeGame(fact.content, false);
  return wanted && fresh ? wanted : undefined;
}

/** Moves the facts that were told before their game was known into it. */
export async function refile(facts: Facts, run: Run, firstTime: boolean, now: number): Promise<void> {
  for (const fact of await facts.where(firstTime ? "game ISNULL" : "game ISNULL AND wanted_scope NOTNULL")) {
    const scope = scopeFor(fact, run, firstTime, now);
    if (!scope) continue;
    await facts.edit(fact.id, {}, placeIn(run, scope)).catch(async (error) => {
      if (codeOf(error) !== DUPLICATE_FACT) throw error;
      await facts.retire(fact.id, { source: fact.source });
    });
  }
}
