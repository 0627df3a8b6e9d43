import { z } from "zod";
import { Id, LIMITS } from "./common.ts";

/** On the wire a playthrough is a `session`. */
export const FactScope = z.enum(["user", "game", "session"]);
export type FactScope = z.infer<typeof FactScope>;

export const Fact = z
  .object({
    id: Id,
    content: z.string(),
    scope: FactScope,
    process: z.string().nullable(),
    session_id: z.string().nullable(),
    variant: z.string().nullable(),
    saved_at: z.string(),
    source: z.string(),
  })
  .meta({ id: "Fact" });
export type Fact = z.infer<typeof Fact>;

const place = z.string().max(260).nullish();
export const FactInput = z.object({
  content: z.string().max(LIMITS.factChars),
  scope: FactScope.nullish(),
  process: place,
  session_id: place,
  variant: place,
});
export type FactInput = z.infer<typeof FactInput>;

export const SearchHit = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("message"), chat_id: Id, index: z.number(), content: z.string() }),
  z.object({ kind: z.literal("memory"), id: Id, content: z.string() }),
]);
export type SearchHit = z.infer<typeof SearchHit>;
export const SearchResults = z.object({ results: z.array(SearchHit) });
