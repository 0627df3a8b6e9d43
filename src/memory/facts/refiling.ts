import { codeOf } from "../../core/fault.ts";
import { wordsOf } from "../../core/phrases.ts";
import type { FactScope } from "../../protocol/memory.ts";
import type { Games, Run } from "../playthroughs/games.ts";
import { DUPLICATE_FACT, type FactRow, type Facts } from "./facts.ts";
import { guessScope } from "./filing.ts";
import { type Place, placeIn } from "./places.ts";

/** A fact that names no game is taken to be about the one that starts within this long of it. */
const SAME_SITTING_MS = 12 * 3_600_000;
const NAME =
  "(\\p{Lu}[\\p{L}\\p{N}'’]*(?: (?:of the|of|the)(?= \\p{Lu})| (?!I\\b)[\\p{Lu}\\p{N}][\\p{L}\\p{N}'’]*)*)";
const SETTING = new RegExp(
  `\\b(?:[Ii]n|[Ff]or|[Oo]n) ${NAME}|\\b(?:[Mm]y|player's) ${NAME} (?:character|run|save|playthrough|world|build|base|farm)`,
  "gu",
);
const LEAST_NAME_LETTERS = 4;

const lettersOf = (text: string) => wordsOf(text).join("");

/** The places, any of which may be a game, in which a fact says that it holds. */
const settingsIn = (content: string) =>
  [...content.matchAll(SETTING)].map(([, after, owned]) => after ?? owned ?? "");

/** "Skyrim" is SkyrimSE.exe, and "Flare" is flare. */
function namesGame(content: string, { title, process }: Pick<Run, "title" | "process">): boolean {
  const known = [title, process.replace(/\.\w+$/, "")].map(lettersOf);
  const lower = wordsOf(content).join(" ");
  return (
    settingsIn(content)
      .map(lettersOf)
      .some((name) =>
        known.some(
          (game) =>
            game === name ||
            (Math.min(game.length, name.length) >= LEAST_NAME_LETTERS &&
              (game.includes(name) || name.startsWith(game))),
        ),
      ) || ` ${lower} `.includes(` in ${wordsOf(title).join(" ")} `)
  );
}

/** "In Skyrim, ..." or "my Skyrim character": some game by name, and not just a place in one. */
const namesSomeGame = (content: string): boolean =>
  /^In \p{Lu}|\b(?:[Mm]y|player's) \p{Lu}[\p{L}\p{N} ]+ (?:character|run|save|playthrough|world)\b|\bhours (?:in|on) \p{Lu}/u.test(
    content,
  );

/** Where something said during `run` belongs. A fact that names another known game goes to that one. */
export async function placeFor(
  content: string,
  scope: FactScope | undefined,
  run: Run | undefined,
  games: Games,
): Promise<Place> {
  const named =
    scope === "user" || (run && namesGame(content, run))
      ? undefined
      : (await games.all()).find((game) => namesGame(content, game));
  const guess = scope ?? guessScope(content, run !== undefined || named !== undefined);
  return placeIn(named ? await games.active(named.process) : run, guess);
}

function scopeFor(fact: FactRow, run: Run, firstTime: boolean, now: number): FactScope | undefined {
  const wanted = fact.wanted_scope as FactScope | null;
  if (namesGame(fact.content, run) && (wanted || firstTime) && fact.category !== "boundaries") {
    const guess = guessScope(fact.content, false);
    return wanted ?? (guess === "session" ? guess : "game");
  }
  const fresh = now - fact.at <= SAME_SITTING_MS && !namesSomeGame(fact.content);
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
