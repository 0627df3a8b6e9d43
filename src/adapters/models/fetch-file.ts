import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, Fault } from "../../core/fault.ts";
import { askHub, causeOf, HUB_TROUBLE, type Hub, hubTrouble, type RemoteFile } from "./hub.ts";
import { sizeOf } from "./inventory.ts";

interface Transfer {
  hub: Hub;
  file: RemoteFile;
  signal: AbortSignal;
  onProgress(bytes: number): void;
}

const MOST_FRUITLESS_TRIES = 3;
const SHA1_DIGITS = 40;

export const partOf = (path: string): string => `${path}.part`;

/** Adds to the partial file whatever one request brings. */
async function append({ hub, file, signal, onProgress }: Transfer, part: string, had: number): Promise<void> {
  const dropped = new AbortController();
  const stall = setTimeout(() => dropped.abort(), hub.stallMs);
  try {
    const response = await askHub(hub, file.url, {
      headers: had ? { range: `bytes=${had}-` } : {},
      signal: AbortSignal.any([signal, dropped.signal]),
    });
    const resumed = response.status === 206;
    async function* chunks() {
      let bytes = resumed ? had : 0;
      try {
        for await (const chunk of response.body ?? []) {
          yield chunk;
          stall.refresh();
          bytes += chunk.length;
          if (bytes > file.bytes) return;
          onProgress(bytes);
        }
      } catch (error) {
        throw hubTrouble(hub, dropped.signal.aborted ? "stopped sending" : `broke off (${causeOf(error)})`);
      }
      if (bytes < file.bytes) throw hubTrouble(hub, `sent only part of ${file.path}`);
    }
    await writeFile(part, chunks(), { flag: resumed ? "a" : "w", flush: true });
  } finally {
    clearTimeout(stall);
    dropped.abort();
  }
}

async function complete(transfer: Transfer, part: string): Promise<void> {
  let furthest = 0;
  let fruitless = 0;
  for (;;) {
    const had = (await sizeOf(part)) ?? 0;
    if (had >= transfer.file.bytes) return;
    if (had > furthest) [furthest, fruitless] = [had, 0];
    try {
      await append(transfer, part, had);
    } catch (error) {
      if (codeOf(error) !== HUB_TROUBLE || ++fruitless >= MOST_FRUITLESS_TRIES) throw error;
      await sleep(transfer.hub.retryDelayMs * fruitless, undefined, { signal: transfer.signal });
    }
  }
}

async function isIntact({ file: { checksum, bytes }, signal }: Transfer, part: string): Promise<boolean> {
  if ((await sizeOf(part)) !== bytes) return false;
  if (!checksum) return true;
  const hash =
    checksum.length === SHA1_DIGITS ? createHash("sha1").update(`blob ${bytes}\0`) : createHash("sha256");
  for await (const chunk of createReadStream(part, { signal, highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex") === checksum;
}

/** Downloads a file, going on from any earlier attempt. It gets its name only once it is whole and checked. */
export async function fetchFile(transfer: Transfer, destination: string): Promise<void> {
  const part = partOf(destination);
  await mkdir(dirname(destination), { recursive: true });
  const resumed = Boolean(await sizeOf(part));
  await complete(transfer, part);
  if (await isIntact(transfer, part)) return rename(part, destination);
  await rm(part);
  // The damage may be in what an earlier run left behind.
  if (resumed) return fetchFile(transfer, destination);
  const advice = `${transfer.file.path} arrived damaged (wrong checksum) and was deleted. Download it again.`;
  throw new Fault("upstream", "bad_checksum", advice);
}
