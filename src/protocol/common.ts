import { z } from "zod";

export const ErrorBody = z
  .object({ detail: z.string(), code: z.string(), request_id: z.string() })
  .meta({ id: "Error" });
export type ErrorBody = z.infer<typeof ErrorBody>;

export const Ok = z.object({ ok: z.literal(true) }).meta({ id: "Ok" });

export const Id = z.string().min(1).max(128);
export const ById = z.object({ id: Id });

/** Far above real use; anything larger is refused before it is worked on. */
export const LIMITS = {
  messageChars: 20_000,
  factChars: 2_000,
  titleChars: 200,
  chatMessages: 50_000,
  pictureBytes: 25 * 2 ** 20,
  recordingBytes: 50 * 2 ** 20,
  recordingSeconds: 600,
  requestBytes: 80 * 2 ** 20,
} as const;

/** A data URL, or bare base64, of a PNG, JPEG or WebP picture. */
export const EncodedPicture = z.string().max(Math.ceil((LIMITS.pictureBytes * 4) / 3) + 100);

export const Health = z.object({ ok: z.literal(true), version: z.string(), indexing: z.number() });

export const Check = z.object({
  name: z.string(),
  ok: z.boolean(),
  detail: z.string(),
  /** Tagalong can hold a conversation without it. */
  optional: z.boolean().optional(),
});
export type Check = z.infer<typeof Check>;
export const DoctorReport = z.object({ checks: z.array(Check) });
export type DoctorReport = z.infer<typeof DoctorReport>;

export const PrivacyEntry = z.object({
  at: z.string(),
  host: z.string(),
  purpose: z.string(),
  contents: z.string(),
  bytes: z.number(),
});
export type PrivacyEntry = z.infer<typeof PrivacyEntry>;
export const PrivacyLog = z.object({ entries: z.array(PrivacyEntry) });
export type PrivacyLog = z.infer<typeof PrivacyLog>;

export const Problem = z.object({
  code: z.string(),
  detail: z.string(),
  severity: z.enum(["error", "notice"]),
});
export type Problem = z.infer<typeof Problem>;
