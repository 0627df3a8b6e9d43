import { z } from "zod";
import { defineRoute, type Route } from "../../core/route.ts";
import { SearchResults } from "../../protocol/search.ts";
import type { Recall } from "./recall.ts";

export const recallRoutes = (recall: Recall): Route[] => [
  defineRoute({
    method: "get",
    path: "/api/search",
    summary: "Search facts and messages as the companion recalls them, best first",
    query: z.object({ q: z.string().max(2_000), limit: z.coerce.number().int().min(1).max(200).default(10) }),
    reply: SearchResults,
    handle: async ({ query }) => SearchResults.parse({ results: await recall.search(query.q, query.limit) }),
  }),
];
