import { z } from "zod";

export const SpeechRequest = z.object({
  text: z.string().max(5_000),
  voice: z.string().max(200).nullish(),
  speed: z.number().min(0.25).max(4).nullish(),
});

export const Voice = z.object({ id: z.string(), name: z.string(), language: z.string() });
export type Voice = z.infer<typeof Voice>;

/** `setting` is the key that picks one of `voices` for the present speech provider. */
export const Voices = z.object({ voices: z.array(Voice), setting: z.string() });
export type Voices = z.infer<typeof Voices>;

export const HeardTurn = z.object({
  text: z.string(),
  start_ms: z.number(),
  end_ms: z.number(),
  committed_ms: z.number(),
});
export type HeardTurn = z.infer<typeof HeardTurn>;

export const ListenResult = z.object({ wake: z.boolean(), turns: z.array(HeardTurn) });
export type ListenResult = z.infer<typeof ListenResult>;
