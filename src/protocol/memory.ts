import { z } from "zod";
import { Id, LIMITS } from "./common.ts";

/** On the wire a playthrough is a `session`. */
export const FactScope = z.enum(["user", "game", "session"]);
export type FactScope = z.infer<typeof FactScope>;

export const Category = z.enum(["preferences", "work", "health", "family", "plans", "boundaries", "events"]);
export type Category = z.infer<typeof Category>;

/** `conversation` was asked for in words; `extraction` was picked up from them unasked. */
export const FactSource = z.enum(["conversation", "extraction", "app", "import"]);
export type FactSource = z.infer<typeof FactSource>;

export const Fact = z
  .object({
    id: Id,
    content: z.string(),
    scope: FactScope,
    process: z.string().nullable(),
    session_id: z.string().nullable(),
    variant: z.string().nullable(),
    category: Category,
    /** Rewinds, later facts and tidying leave it alone. */
    pinned: z.boolean(),
    /** About a game that was not known when it was told. */
    unassigned: z.boolean(),
    source: FactSource,
    /** When it was told, which is its place on a playthrough's timeline. */
    event_at: z.string(),
    saved_at: z.string(),
    updated_at: z.string(),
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
  category: Category.nullish(),
  pinned: z.boolean().nullish(),
  /** The id of an older fact, in the same place, that this one takes over from. */
  supersedes: Id.nullish(),
});
export type FactInput = z.infer<typeof FactInput>;

export const FactChanges = FactInput.pick({ content: true, category: true, pinned: true }).partial();
export type FactChanges = z.infer<typeof FactChanges>;

/** The answer to "why do you know this?". */
export const FactOrigin = z.object({
  source: FactSource,
  event_at: z.string(),
  /** What the player said, unless that chat has been deleted. */
  words: z.string().nullable(),
  chat_id: Id.nullable(),
  message_id: Id.nullable(),
  /** What it took over from, newest first. */
  earlier: z.array(z.object({ content: z.string(), event_at: z.string() })),
});
export type FactOrigin = z.infer<typeof FactOrigin>;

export const JournalEntry = z
  .object({
    id: z.number(),
    period: z.enum(["day", "month"]),
    /** 2026-03-14 or 2026-03, in local time. */
    date: z.string(),
    content: z.string(),
    process: z.string().nullable(),
    session_id: z.string().nullable(),
  })
  .meta({ id: "JournalEntry" });
export type JournalEntry = z.infer<typeof JournalEntry>;

/** One run of tidying. */
export const Consolidation = z
  .object({
    id: z.number(),
    at: z.string(),
    /** `after` is null for a fact that was removed. */
    edits: z.array(z.object({ fact_id: Id, before: z.string(), after: z.string().nullable() })),
  })
  .meta({ id: "Consolidation" });
export type Consolidation = z.infer<typeof Consolidation>;
