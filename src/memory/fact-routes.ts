import { z } from "zod";
import { Fault } from "../core/fault.ts";
import { defineRoute, OK, type Route } from "../core/route.ts";
import { ById, Ok } from "../protocol/common.ts";
import { Fact, FactInput, FactScope, SearchResults } from "../protocol/memory.ts";
import type { Facts } from "./facts.ts";
import type { Recall } from "./recall.ts";

export const factRoutes = (facts: Facts, recall: Recall): Route[] => [
  defineRoute({
    method: "get",
    path: "/api/memory",
    summary: "List every fact",
    reply: z.array(Fact),
    handle: facts.all,
  }),
  defineRoute({
    method: "post",
    path: "/api/memory",
    summary: "Remember a fact",
    json: FactInput,
    reply: Fact,
    handle: ({ body }) => facts.add(body, { source: "app" }),
  }),
  defineRoute({
    method: "put",
    path: "/api/memory/{id}",
    summary: "Replace a fact; its scope follows from `process` and `session_id`",
    params: ById,
    json: FactInput.omit({ scope: true }),
    reply: Fact,
    handle: ({ params, body }) => facts.edit(params.id, body),
  }),
  defineRoute({
    method: "delete",
    path: "/api/memory/{id}",
    summary: "Forget a fact",
    params: ById,
    reply: Ok,
    handle: ({ params }) => facts.forget(params.id).then(() => OK),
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
      return { ...OK, removed: await facts.forgetScopes([query.scope].flat()) };
    },
  }),
  defineRoute({
    method: "get",
    path: "/api/search",
    summary: "Search facts and messages as the companion recalls them, best first",
    query: z.object({ q: z.string().max(2_000), limit: z.coerce.number().int().min(1).max(200).default(10) }),
    reply: SearchResults,
    handle: async ({ query }) => SearchResults.parse({ results: await recall.search(query.q, query.limit) }),
  }),
];
