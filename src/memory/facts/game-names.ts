/** Whether a fact says which game it holds in. */
import { wordsOf } from "../../core/phrases.ts";
import type { Run } from "../playthroughs/games.ts";

const NAME =
  "(\\p{Lu}[\\p{L}\\p{N}'’]*(?: (?:of the|of|the)(?= \\p{Lu})| (?!I\\b)[\\p{Lu}\\p{N}][\\p{L}\\p{N}'’]*)*)";
const SETTING = new RegExp(
  `\\b(?:[Ii]n|[Ff]or|[Oo]n) ${NAME}|\\b(?:[Mm]y|player's) ${NAME} (?:character|run|save|playthrough|world|build|base|farm)`,
  "gu",
);
const LEAST_NAME_LETTERS = 4;
const EDITION = / (?:\w+ edition|remastered|remake|goty)$/i;
/** "In Skyrim, ..." or "my Skyrim character". */
const SOME_GAME =
  /^[Ii]n \p{Lu}|\b(?:[Mm]y|player's) \p{Lu}[\p{L}\p{N} ]+ (?:character|run|save|playthrough|world)\b|\bhours (?:in|on) \p{Lu}/u;
/** During play "in Whiterun" is a place, unless what follows is said only of a whole game. */
const WHOLE_GAME = new RegExp(
  `^[Ii]n ${NAME},? (?:I|[Tt]he player)(?:'m| am| is)? (?:level|(?:always |usually )?(?:play|main))|\\b[Ww]hen I play ${NAME}`,
  "u",
);

const lettersOf = (text: string) => wordsOf(text).join("");

/** The places, any of which may be a game, in which a fact says that it holds. */
const settingsIn = (content: string) =>
  [...content.matchAll(SETTING)].map(([, after, owned]) => after ?? owned ?? "");

/** A title and every run of its words: SkyrimSE is also "Skyrim". */
function namesFor(title: string): string[] {
  const words = wordsOf(title.replace(/(?<=\p{Ll})(?=[\p{Lu}\p{N}])/gu, " "));
  const runs = words.flatMap((_, first) =>
    words.slice(first).map((_, more) => words.slice(first, first + more + 1).join("")),
  );
  return [lettersOf(title), ...runs.filter(({ length }) => length >= LEAST_NAME_LETTERS)];
}

/** A longer name is something else: "Hades II" is not Hades, nor "Control Systems" Control. */
export function namesGame(content: string, { title, process }: Pick<Run, "title" | "process">): boolean {
  const known = [title, process.replace(/\.\w+$/, "")].flatMap(namesFor);
  const name = wordsOf(title).join(" ");
  // Typed without capitals. "I am in control" ends on a title by chance, which one of several words seldom does.
  const uncapitalised = `(?:^| )in ${name} (?:i|im|ive|my|we|the)\\b${name.includes(" ") ? `| in ${name}$` : ""}`;
  return (
    settingsIn(content).some((place) => known.includes(lettersOf(place.replace(EDITION, "")))) ||
    new RegExp(uncapitalised).test(wordsOf(content).join(" "))
  );
}

/** Whether it names a game, known or not. */
export const namesSomeGame = (content: string, playing: boolean): boolean =>
  (playing ? WHOLE_GAME : SOME_GAME).test(content);
