import { z } from "zod";
import { defineRoute, type Route } from "../../core/route.ts";
import { SearchResults } from "../../protocol/search.ts";
import type { Recall } from "./recall.ts";

/** No turn is waiting, so a busy machine gives the same results as an idle one. */
const PATIENCE_MS = 2_000;

export const recallRoutes = (recall: Recall): Route[] => [
  defineRoute({
    method: "get",
    path: "/api/search",
    summary: "Search facts, the journal and messages as the companion recalls them, best first",
    query: z.object({ q: z.string().max(2_000), limit: z.coerce.number().int().min(1).max(200).default(10) }),
    reply: SearchResults,
    handle: async ({ query }) =>
      SearchResults.parse({ results: await recall.search(query.q, query.limit, {}, PATIENCE_MS) }),
  }),
];
