import { z } from "zod";

export const ModelJob = z.enum(["language", "transcription", "synthesis", "turn", "embedding"]);
export type ModelJob = z.infer<typeof ModelJob>;

export const ModelListing = z.object({
  id: z.string(),
  name: z.string(),
  download_bytes: z.number(),
  licence: z.string(),
  /** In words, such as "4 GB of free graphics memory". */
  needs: z.string(),
  fits: z.boolean(),
  installed: z.boolean(),
  /** Found in the user's own folder: never downloaded, never removed. */
  own: z.boolean(),
});
export type ModelListing = z.infer<typeof ModelListing>;

export const JobListing = z.object({
  job: ModelJob,
  label: z.string(),
  /** Whether the chosen providers use an embedded model for this job. */
  needed: z.boolean(),
  /** Tagalong works without it. */
  optional: z.boolean(),
  /** The setting that pins one of `models` by id; empty means the best one installed. */
  setting: z.string(),
  active: z.string().nullable(),
  /** What a download would fetch first; null when the job is served or not needed. */
  proposed: z.string().nullable(),
  /** In order of merit. */
  models: z.array(ModelListing),
});
export type JobListing = z.infer<typeof JobListing>;

export const DownloadItem = z.object({
  id: z.string(),
  name: z.string(),
  job: ModelJob,
  phase: z.enum(["waiting", "downloading", "preparing", "done", "failed", "cancelled"]),
  done_bytes: z.number(),
  total_bytes: z.number(),
  /** Why it failed, and what is taken in its place. */
  detail: z.string().optional(),
});
export type DownloadItem = z.infer<typeof DownloadItem>;

export const ModelsPage = z.object({
  folder: z.string(),
  hardware: z.string(),
  jobs: z.array(JobListing),
  proposed_bytes: z.number(),
  downloading: z.boolean(),
  /** The download under way, or the last one. */
  downloads: z.array(DownloadItem),
});
export type ModelsPage = z.infer<typeof ModelsPage>;

/** With neither field, fetches the proposed set. `jobs` falls back down the catalogue; `ids` does not. */
export const DownloadRequest = z.object({
  ids: z.array(z.string().max(200)).max(20).optional(),
  jobs: z.array(ModelJob).max(20).optional(),
});
export type DownloadRequest = z.infer<typeof DownloadRequest>;
