import { setTimeout as delay } from "node:timers/promises";
import { codeOf, Fault } from "../core/fault.ts";
import type { DownloadItem, DownloadRequest, ModelJob, ModelsPage } from "../protocol/models.ts";
import { sizeInWords } from "../protocol/sizes.ts";
import type { AppClient } from "./app-client.ts";
import { log } from "./output.ts";

const POLL_MS = 400;
const PROGRESS_STEPS = 10;

function progressLine({ name, phase, done_bytes, total_bytes, detail }: DownloadItem): string | undefined {
  const steps = Math.floor((PROGRESS_STEPS * done_bytes) / Math.max(1, total_bytes));
  const percent = (100 * steps) / PROGRESS_STEPS;
  if (phase === "downloading") return `Downloading ${name} (${sizeInWords(total_bytes)}): ${percent}%`;
  if (phase === "preparing") return `Preparing ${name}`;
  if (phase === "done") return `${name} is installed.`;
  if (phase === "waiting" && detail) return `Waiting for ${name}: ${detail}`;
  return phase === "failed" ? `${name} could not be downloaded: ${detail}` : undefined;
}

/** Downloads with progress on standard error, and throws if something that was needed could not be had. */
export async function download(app: AppClient, request: DownloadRequest): Promise<ModelsPage> {
  await app.call("POST", "/api/models/download", request);
  const shown = new Set<string>();
  for (;;) {
    const page = await app.call<ModelsPage>("GET", "/api/models");
    const asked = page.downloads.filter(({ id, job }) =>
      request.ids ? request.ids.includes(id) : (request.jobs?.includes(job) ?? true),
    );
    const lacking = ({ job }: DownloadItem) =>
      request.ids !== undefined ||
      page.jobs.some((listing) => listing.job === job && !listing.active && !listing.optional);
    const fatal = page.downloading
      ? undefined
      : asked.findLast((item) => item.phase !== "done" && lacking(item));
    for (const line of asked.flatMap((item) => (item === fatal ? [] : (progressLine(item) ?? [])))) {
      if (!shown.has(line)) log(line);
      shown.add(line);
    }
    if (fatal)
      throw new Fault(
        "unavailable",
        "download_failed",
        progressLine(fatal) ??
          `The download of ${fatal.name} was cancelled. Run the command again to resume it.`,
      );
    if (!page.downloading) return page;
    await delay(POLL_MS);
  }
}

/** Fetches each model that the work turns out to need, and tries it again. */
export async function withModels<Result>(app: AppClient, work: () => Promise<Result>): Promise<Result> {
  const fetched = new Set<string>();
  for (;;) {
    try {
      return await work();
    } catch (error) {
      const job = /^no_(language|transcription|synthesis)_model$/.exec(codeOf(error) ?? "")?.[1] as
        | ModelJob
        | undefined;
      if (!job || fetched.has(job)) throw error;
      fetched.add(job);
      await download(app, { jobs: job === "transcription" ? [job, "turn"] : [job] });
    }
  }
}
