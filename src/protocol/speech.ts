import { z } from "zod";

export const SpeechRequest = z.object({
  text: z.string().max(5_000),
  voice: z.string().max(200).nullish(),
  speed: z.number().min(0.25).max(4).nullish(),
});

export type SpeechRequest = z.infer<typeof SpeechRequest>;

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

/** Things said without being asked, in order of priority. */
export const Unprompted = z.enum(["reminder", "remark", "chatter"]);
export type Unprompted = z.infer<typeof Unprompted>;

export const Announcement = z.object({
  text: z.string().trim().min(1).max(1_000),
  kind: Unprompted.default("remark"),
  /** It is dropped if the floor has not come free by then. */
  expires_in_seconds: z.number().positive().max(3_600).default(30),
});
export type Announcement = z.infer<typeof Announcement>;
