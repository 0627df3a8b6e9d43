/** On the wire a playthrough is a `session`, a game is its `process` and a modpack is a `variant`. */
import { z } from "zod";
import { Id } from "./common.ts";

export const Process = z.string().trim().min(1).max(260);
export const Name = z.string().trim().min(1).max(200);
export const Variant = z.string().trim().max(200).nullable();

export const Playthrough = z
  .object({
    session_id: Id,
    name: z.string(),
    variant: z.string().nullable(),
    created_at: z.string(),
    updated_at: z.string(),
  })
  .meta({ id: "Playthrough" });
export type Playthrough = z.infer<typeof Playthrough>;

export const Game = z
  .object({
    process: z.string(),
    title: z.string(),
    /** Whether it is the one being played. */
    current: z.boolean(),
    active_session_id: Id.nullable(),
    sessions: z.array(Playthrough),
  })
  .meta({ id: "Game" });
export type Game = z.infer<typeof Game>;

export const GameState = z
  .object({
    /** Whether the screen is being read. */
    enabled: z.boolean(),
    tracking: z.boolean(),
    process: z.string().nullable(),
    title: z.string().nullable(),
    session_id: Id.nullable(),
    session_name: z.string().nullable(),
    variant: z.string().nullable(),
    trackers: z.array(z.record(z.string(), z.unknown())),
    extraction_call_count: z.number(),
    extraction_cost_usd: z.number(),
  })
  .meta({ id: "GameState" });
export type GameState = z.infer<typeof GameState>;

export const Checkpoint = z.object({ id: Id, name: z.string(), at: z.string() }).meta({ id: "Checkpoint" });
export type Checkpoint = z.infer<typeof Checkpoint>;

/** A checkpoint's id, or an ISO time. */
export const Moment = z.string().trim().min(1).max(200);

export const Rewound = z.object({ rewind_id: Id, hidden: z.number() });
export type Rewound = z.infer<typeof Rewound>;

export const TimelineEntry = z.object({
  kind: z.enum(["fact", "checkpoint", "rewind"]),
  id: Id,
  at: z.string(),
  /** The fact, or the checkpoint's name; for a rewind, the name of the checkpoint that it went back to. */
  text: z.string(),
  /** `lost` lies in a stretch that a rewind has taken back. */
  state: z.enum(["current", "replaced", "lost"]),
  /** Where a rewind went back to. */
  to: z.string().optional(),
});
export type TimelineEntry = z.infer<typeof TimelineEntry>;
export const Timeline = z.object({ entries: z.array(TimelineEntry) });
export type Timeline = z.infer<typeof Timeline>;

export const Recap = z.object({
  /** Set when the player is back after a break. */
  welcome: z.string().nullable(),
  /** Where they were in the present playthrough, when anything is known. */
  recap: z.string().nullable(),
});
export type Recap = z.infer<typeof Recap>;
