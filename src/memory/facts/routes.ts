import { z } from "zod";
import { Fault } from "../../core/fault.ts";
import { defineRoute, OK, type Route } from "../../core/route.ts";
import { ById, Ok } from "../../protocol/common.ts";
import { Fact, FactChanges, FactInput, FactOrigin, FactScope } from "../../protocol/memory.ts";
import type { Games } from "../playthroughs/games.ts";
import type { Facts } from "./facts.ts";
import type { Forgetting } from "./forgetting.ts";
import { placeNamed } from "./places.ts";
import { asFact } from "./rows.ts";

export const factRoutes = (facts: Facts, forgetting: Forgetting, games: Games): Route[] => [
  defineRoute({
    method: "get",
    path: "/api/memory",
    summary: "List every fact that holds now, of every game",
    reply: z.array(Fact),
    handle: async () => (await facts.where("1 ORDER BY saved_at")).map(asFact),
  }),
  defineRoute({
    method: "post",
    path: "/api/memory",
    summary: "Remember a fact",
    json: FactInput,
    reply: Fact,
    handle: async ({ body }) =>
      asFact(await facts.add({ ...body, place: await placeNamed(body, games) }, { source: "app" })),
  }),
  defineRoute({
    method: "put",
    path: "/api/memory/{id}",
    summary: "Replace or refile a fact; its scope follows from `process` and `session_id`",
    params: ById,
    json: FactInput.omit({ scope: true, supersedes: true }),
    reply: Fact,
    async handle({ params, body }) {
      await facts.require(params.id);
      return asFact(await facts.edit(params.id, body, await placeNamed({ variant: null, ...body }, games)));
    },
  }),
  defineRoute({
    method: "patch",
    path: "/api/memory/{id}",
    summary: "Reword, pin or recategorise a fact where it is",
    params: ById,
    json: FactChanges,
    reply: Fact,
    handle: ({ params, body }) => facts.edit(params.id, body).then(asFact),
  }),
  defineRoute({
    method: "get",
    path: "/api/memory/{id}/origin",
    summary: "Where a fact came from, and what it replaced",
    params: ById,
    reply: FactOrigin,
    handle: ({ params }) => facts.origin(params.id),
  }),
  defineRoute({
    method: "delete",
    path: "/api/memory/{id}",
    summary: "Forget a fact",
    params: ById,
    reply: Ok,
    handle: ({ params }) => forgetting.fact(params.id).then(() => OK),
  }),
  defineRoute({
    method: "delete",
    path: "/api/memory",
    summary: "Forget every fact of one or more scopes",
    query: z.object({
      scope: z.union([FactScope, z.array(FactScope)], "expected user, game or session").optional(),
    }),
    reply: Ok.extend({ removed: z.number() }),
    async handle({ query }) {
      if (!query.scope)
        throw new Fault("input", "no_scope", "No scope was named. Add ?scope=user, game or session.");
      return { ...OK, removed: await forgetting.scopes([query.scope].flat()) };
    },
  }),
];
