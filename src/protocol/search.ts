import { z } from "zod";
import { Id } from "./common.ts";

export const SearchHit = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("message"), chat_id: Id, index: z.number(), content: z.string() }),
  z.object({ kind: z.literal("memory"), id: Id, content: z.string() }),
]);
export type SearchHit = z.infer<typeof SearchHit>;
export const SearchResults = z.object({ results: z.array(SearchHit) });
