import { Fault, messageOf } from "../../core/fault.ts";
import type { CatalogueEntry, ModelFile } from "./catalogue-entry.ts";

export interface Hub {
  address: string;
  fetch: typeof fetch;
  /** A transfer that brings nothing for this long is dropped. */
  stallMs: number;
  retryDelayMs: number;
}

export interface RemoteFile extends ModelFile {
  url: URL;
  /** A SHA-256, or for a small file the SHA-1 by which git knows it. */
  checksum: string | undefined;
}

/** Trying again soon may help. */
export const HUB_TROUBLE = "hub_trouble";
/** The hub does not have the model, or will not give it. */
export const NOT_ON_HUB = "not_on_hub";
const MOST_REDIRECTS = 8;

export function hubTrouble(hub: Hub, cause: string): Fault {
  const advice = `${new URL(hub.address).host} ${cause}. Check the connection and download again; it resumes where it stopped.`;
  return new Fault("upstream", HUB_TROUBLE, advice);
}

export const causeOf = (error: unknown): string =>
  messageOf(error instanceof Error && error.cause ? error.cause : error) || "connection failed";

function refusal(hub: Hub, status: number): Fault {
  if (status >= 500 || status === 429 || status === 408) return hubTrouble(hub, `answered HTTP ${status}`);
  const advice = `${new URL(hub.address).host} does not offer it (HTTP ${status}).`;
  return new Fault("upstream", NOT_ON_HUB, advice);
}

/**
 * Follows redirects by hand, so that each host is in the privacy log and the hub's own headers can be read.
 * `stopAt` ends the chain early.
 */
export async function askHub(
  hub: Hub,
  start: URL,
  init: { method?: string; headers?: Record<string, string>; signal: AbortSignal },
  stopAt: (response: Response, next: URL) => boolean = () => false,
): Promise<Response> {
  // Lengths and ranges must count the file's own bytes.
  const headers = { ...init.headers, "accept-encoding": "identity" };
  let url = start;
  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    const response = await hub.fetch(url, { ...init, headers, redirect: "manual" }).catch((error) => {
      throw hubTrouble(
        hub,
        init.signal.aborted ? "did not answer" : `could not be reached (${causeOf(error)})`,
      );
    });
    if (response.ok) return response;
    await response.body?.cancel();
    const location = response.headers.get("location");
    if (response.status >= 400 || !location) throw refusal(hub, response.status);
    url = new URL(location, url);
    if (stopAt(response, url)) return response;
  }
  throw hubTrouble(hub, "redirects without end");
}

/** Confirms that the hub has the file, without fetching it. */
export async function locate(
  hub: Hub,
  { repository, revision, within }: CatalogueEntry,
  file: ModelFile,
  signal: AbortSignal,
): Promise<RemoteFile> {
  const url = new URL(
    [hub.address, repository, "resolve", revision, within, file.path].filter(Boolean).join("/"),
  );
  const init = { method: "HEAD", signal: AbortSignal.any([signal, AbortSignal.timeout(hub.stallMs)]) };
  // The hub describes a large file in its redirect. The storage server's own etag looks like a checksum and is none.
  const { ok, headers } = await askHub(
    hub,
    url,
    init,
    (response, next) => next.origin !== url.origin && response.headers.has("x-linked-etag"),
  );
  const size = headers.get("x-linked-size") ?? (ok ? headers.get("content-length") : null);
  if (size && Number(size) !== file.bytes) {
    const advice = `${url.host} sent something other than ${file.path}. If this network has a sign-in page, sign in and download again.`;
    throw new Fault("upstream", "wrong_file", advice);
  }
  const etag = headers.get("x-linked-etag") ?? headers.get("etag") ?? "";
  const declared = /^(?:W\/)?"?([0-9a-f]{40}|[0-9a-f]{64})"?$/.exec(etag)?.[1];
  return { ...file, url, checksum: file.sha256 ?? declared };
}
