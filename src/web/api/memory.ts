import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import type { Consolidation, Fact, FactOrigin, JournalEntry } from "../../protocol/memory.ts";
import type { Game, Playthrough, Recap, Timeline } from "../../protocol/playthroughs.ts";
import { notifyError } from "../conversation/notices.ts";
import { path, request } from "./http.ts";
import { queryClient, refresh, resource } from "./queries.ts";

export const factsQuery = resource<Fact[]>(["memory", "facts"], "/api/memory");
export const journalQuery = resource<JournalEntry[]>(["memory", "journal"], "/api/journal");
export const tidyUpsQuery = resource<Consolidation[]>(["memory", "tidy-ups"], "/api/memory/consolidations");
export const gamesQuery = resource<Game[]>(["memory", "games"], "/api/game-state/games");
/** The welcome depends on the time, whose passing nobody announces. */
export const recapQuery = { ...resource<Recap>(["memory", "recap"], "/api/recap"), staleTime: 0, gcTime: 0 };

export const originQuery = ({ id }: Fact) => ({
  ...resource<FactOrigin>(["origin", id], path`/api/memory/${id}/origin`),
  gcTime: 0,
});

const NO_GAMES: Game[] = [];
export const useGames = () => useQuery(gamesQuery).data ?? NO_GAMES;

export interface Run {
  game: Game;
  playthrough: Playthrough;
}

export const pathOfRun = ({ game, playthrough }: Run) =>
  path`/api/game-state/sessions/${game.process}/${playthrough.session_id}`;

/** Read again after each new list of games, and not beside it, so that a deleted playthrough is never asked for. */
export function useTimeline(run: Run) {
  const address = `${pathOfRun(run)}/timeline`;
  const listedAt = useQuery(gamesQuery).dataUpdatedAt;
  return useQuery({
    ...resource<Timeline>(["timeline", address, String(listedAt)], address),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** Resolves once the views show the change. */
export async function change<Reply>(...call: Parameters<typeof request>): Promise<Reply> {
  const reply = await (await request(...call)).json();
  await refresh("memory");
  return reply;
}

/** Shows the changed fact without waiting for thousands of others to be read again. */
export async function changeFact(method: "PATCH" | "PUT", id: string, changes: object): Promise<void> {
  const changed: Fact = await (await request(method, path`/api/memory/${id}`, changes)).json();
  // A reading that began before the change would bring the old fact back.
  await queryClient.cancelQueries({ queryKey: factsQuery.queryKey });
  queryClient.setQueryData(factsQuery.queryKey, (facts) =>
    facts?.map((fact) => (fact.id === id ? changed : fact)),
  );
  void followMemory();
}

const REST_MS = 500;
let announced = false;
let following = false;

/** An import announces thousands of changes. The first is shown at once, and the rest together. */
export async function followMemory(): Promise<void> {
  announced = true;
  if (following) return;
  following = true;
  while (announced) {
    announced = false;
    await refresh("memory");
    await new Promise((rested) => setTimeout(rested, REST_MS));
  }
  following = false;
}

/** For a button with no form to show a failure in. */
export function useAction() {
  const { mutate, isPending } = useMutation({
    mutationFn: (action: () => Promise<unknown>) => action(),
    onError: notifyError,
  });
  // Disabling the button instead would take the keyboard's focus from it.
  return (action: () => Promise<unknown>) => void (isPending || mutate(action));
}
