import { z } from "zod";

export const StageName = z.enum([
  "end_of_turn",
  "transcription",
  "picture",
  "prompt",
  "first_token",
  "tool",
  "first_clause",
  "synthesis",
  "playback",
]);
export type StageName = z.infer<typeof StageName>;

export const Stage = z.object({ name: StageName, start_ms: z.number(), end_ms: z.number() });
export type Stage = z.infer<typeof Stage>;

/** Counted from the player's last spoken sound, or from sending when they typed. Stages may overlap. */
export const Timings = z
  .object({
    stages: z.array(Stage),
    first_token_ms: z.number().nullable(),
    first_audio_ms: z.number().nullable(),
    total_ms: z.number(),
  })
  .meta({ id: "Timings" });
export type Timings = z.infer<typeof Timings>;
