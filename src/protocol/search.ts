import { z } from "zod";
import { Id } from "./common.ts";

/** A playthrough other than the one being played. Only `label` is left of one that has been deleted. */
export const Elsewhere = z.object({
  process: z.string().nullable(),
  session_id: z.string().nullable(),
  label: z.string(),
});
export type Elsewhere = z.infer<typeof Elsewhere>;

export const SearchHit = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("message"),
    chat_id: Id,
    index: z.number(),
    content: z.string(),
    from: Elsewhere.optional(),
  }),
  z.object({ kind: z.literal("memory"), id: Id, content: z.string() }),
  /** `date` is a day or a month, as 2026-03-14 or 2026-03. */
  z.object({ kind: z.literal("journal"), date: z.string(), content: z.string() }),
]);
export type SearchHit = z.infer<typeof SearchHit>;
export const SearchResults = z.object({ results: z.array(SearchHit) });
