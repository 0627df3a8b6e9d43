import type { Fact } from "../../protocol/memory.ts";
import type { Game } from "../../protocol/playthroughs.ts";

/** Where a fact holds. All null is the player, whatever the game. */
export interface Place extends Pick<Fact, "process" | "session_id"> {
  variant?: string | null;
}

export const PLAYER: Place = { process: null, session_id: null, variant: null };

/** A place as the value of a form's option. */
export const keyOfPlace = ({ process, session_id, variant = null }: Place): string =>
  JSON.stringify({ process, session_id, variant });
export const placeOfKey = (key: string): Place => JSON.parse(key);

/** A long title would crowd out the playthrough that follows it. */
const shortened = (title: string) => title.replace(/^(.{32}).{2,}$/su, "$1…");

export function nameOfPlace({ process, session_id, variant }: Place, games: Game[]): string {
  if (process === null) return "You";
  const game = games.find((each) => each.process === process);
  const playthrough = game?.sessions.find((each) => each.session_id === session_id);
  const within = session_id ? (playthrough?.name ?? session_id) : variant && `${variant} modpack`;
  return [shortened(game?.title ?? process), within].filter(Boolean).join(" · ");
}

/** The whole game, each modpack and each playthrough. A fact's `present` modpack may have no playthrough left. */
export function placesIn({ process, sessions }: Game, present?: Place): Place[] {
  const variants = sessions.map(({ variant }) => variant);
  if (present?.process === process) variants.push(present.variant ?? null);
  return [
    ...[...new Set([null, ...variants])].map((variant) => ({ process, session_id: null, variant })),
    ...sessions.map(({ session_id }) => ({ process, session_id, variant: null })),
  ];
}
