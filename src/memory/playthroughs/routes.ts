import { z } from "zod";
import { defineRoute, OK, type Route } from "../../core/route.ts";
import { ById, Id, Ok } from "../../protocol/common.ts";
import {
  Checkpoint,
  Game,
  GameState,
  Moment,
  Name,
  Playthrough,
  Process,
  Recap,
  Rewound,
  Timeline,
  Variant,
} from "../../protocol/playthroughs.ts";
import { asPlaythrough, type Games } from "./games.ts";
import type { Recaps } from "./recap.ts";
import type { Timelines } from "./timeline.ts";

const OfGame = z.object({ process: Process });
const OfRun = OfGame.extend({ id: Id });
const RUNS = "/api/game-state/sessions/{process}";
const RUN = `${RUNS}/{id}`;
/** An empty name asks for the usual one. */
const NewName = z.string().trim().max(200).nullish();

function stateOf({ here }: Games): GameState {
  return {
    tracking: here !== undefined,
    process: here?.process ?? null,
    title: here?.title ?? null,
    session_id: here?.id ?? null,
    session_name: here?.name ?? null,
    variant: here?.variant ?? null,
    // These four are about reading the screen, which picking a game does not start.
    ...{ enabled: false, trackers: [], extraction_call_count: 0, extraction_cost_usd: 0 },
  };
}

export function gameRoutes(games: Games, recaps: Recaps): Route[] {
  const runOf = ({ process, id }: z.infer<typeof OfRun>) => games.require(process, id);
  return [
    defineRoute({
      method: "get",
      path: "/api/game-state",
      summary: "The game and playthrough being played",
      reply: GameState,
      handle: () => stateOf(games),
    }),
    defineRoute({
      method: "put",
      path: "/api/game-state/current",
      summary: "Pick the game by hand, or with null go back to automatic",
      json: z.object({ process: Process.nullable(), title: Name.optional() }).nullable(),
      reply: GameState,
      handle: ({ body }) => games.pick(body?.process ?? null, body?.title).then(() => stateOf(games)),
    }),
    defineRoute({
      method: "get",
      path: "/api/game-state/games",
      summary: "List every game with its playthroughs",
      reply: z.array(Game),
      handle: games.all,
    }),
    defineRoute({
      method: "delete",
      path: "/api/game-state/games/{process}",
      summary: "Delete a game with its playthroughs and facts",
      params: OfGame,
      reply: Ok,
      handle: ({ params }) => games.removeGame(params.process).then(() => OK),
    }),
    defineRoute({
      method: "get",
      path: RUNS,
      summary: "List a game's playthroughs, last played first",
      params: OfGame,
      reply: z.array(Playthrough),
      handle: async ({ params }) => (await games.list(params.process)).map(asPlaythrough),
    }),
    defineRoute({
      method: "post",
      path: RUNS,
      summary: "Start a playthrough, which becomes the game's active one",
      params: OfGame,
      json: z.object({ name: NewName, variant: Variant.optional() }),
      reply: Playthrough,
      handle: ({ params, body }) =>
        games.create(params.process, body.name || undefined, body.variant).then(asPlaythrough),
    }),
    defineRoute({
      method: "patch",
      path: RUN,
      summary: "Rename a playthrough",
      params: OfRun,
      json: z.object({ name: Name }),
      reply: Playthrough,
      handle: async ({ params, body }) => asPlaythrough(await games.change(await runOf(params), body)),
    }),
    defineRoute({
      method: "put",
      path: `${RUN}/variant`,
      summary: "Set or clear a playthrough's modpack",
      params: OfRun,
      json: z.object({ variant: Variant.default(null) }),
      reply: Playthrough,
      handle: async ({ params, body }) => asPlaythrough(await games.change(await runOf(params), body)),
    }),
    defineRoute({
      method: "put",
      path: `${RUN}/active`,
      summary: "Make a playthrough its game's active one",
      params: OfRun,
      reply: Ok,
      handle: async ({ params }) => games.switchTo(await runOf(params)).then(() => OK),
    }),
    defineRoute({
      method: "delete",
      path: RUN,
      summary: "Delete a playthrough with its facts, checkpoints and journal",
      params: OfRun,
      reply: Ok,
      handle: async ({ params }) => games.remove(await runOf(params)).then(() => OK),
    }),
    defineRoute({
      method: "get",
      path: "/api/recap",
      summary: "The welcome after a break, and where the player was",
      reply: Recap,
      handle: recaps.read,
    }),
  ];
}

export function timelineRoutes(games: Games, timelines: Timelines): Route[] {
  const runOf = ({ process, id }: z.infer<typeof OfRun>) => games.require(process, id);
  return [
    defineRoute({
      method: "get",
      path: `${RUN}/timeline`,
      summary: "A playthrough's facts, checkpoints and rewinds, newest first",
      params: OfRun,
      reply: Timeline,
      handle: async ({ params }) => ({ entries: await timelines.entries(await runOf(params)) }),
    }),
    defineRoute({
      method: "post",
      path: `${RUN}/checkpoints`,
      summary: "Mark this moment",
      params: OfRun,
      json: z.object({ name: Name }),
      reply: Checkpoint,
      handle: async ({ params, body }) => timelines.mark(await runOf(params), body.name),
    }),
    defineRoute({
      method: "delete",
      path: `${RUN}/checkpoints/{checkpoint}`,
      summary: "Delete a checkpoint",
      params: OfRun.extend({ checkpoint: Id }),
      reply: Ok,
      handle: async ({ params }) => timelines.unmark(await runOf(params), params.checkpoint).then(() => OK),
    }),
    defineRoute({
      method: "post",
      path: `${RUN}/rewind`,
      summary: "Take a playthrough back to a checkpoint or a time; `hidden` counts the facts put aside",
      params: OfRun,
      json: z.object({ to: Moment }),
      reply: Rewound,
      async handle({ params, body }) {
        const run = await runOf(params);
        return timelines.rewind(run, await timelines.moment(run, body.to));
      },
    }),
    defineRoute({
      method: "delete",
      path: "/api/rewinds/{id}",
      summary: "Undo a rewind",
      params: ById,
      reply: Ok,
      handle: ({ params }) => timelines.undo(params.id).then(() => OK),
    }),
    defineRoute({
      method: "post",
      path: `${RUN}/fork`,
      summary: "Start a playthrough from this one as it stands, or as it stood at a checkpoint or a time",
      params: OfRun,
      json: z.object({ name: NewName, from: Moment.optional() }),
      reply: Playthrough,
      async handle({ params, body }) {
        const run = await runOf(params);
        const at = body.from ? await timelines.moment(run, body.from) : undefined;
        return asPlaythrough(await timelines.fork(run, body.name || undefined, at));
      },
    }),
  ];
}
