import { rename, rm, statfs } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { asFault, codeOf, Fault } from "../../core/fault.ts";
import type { DownloadItem } from "../../protocol/models.ts";
import { sizeInWords } from "../../protocol/sizes.ts";
import { superviseWorker } from "../process/supervise-worker.ts";
import { type CatalogueEntry, downloadBytes } from "./catalogue-entry.ts";
import type { ConvertCalls } from "./convert/engine.ts";
import { fetchFile, partOf } from "./fetch-file.ts";
import { type Hub, locate, type RemoteFile } from "./hub.ts";
import { isInstalled, sizeOf } from "./inventory.ts";
import { lockModel } from "./model-lock.ts";

export interface Installation {
  entry: CatalogueEntry;
  folder: string;
  hub: Hub;
  signal: AbortSignal;
  report(progress: Pick<DownloadItem, "phase" | "done_bytes" | "detail">): void;
}

/** Left free, so that a download never takes the room that chats and saved games need. */
const SPARE_BYTES = 200e6;
const LOCK_POLL_MS = 300;
const NOT_WRITABLE = ["EACCES", "EPERM", "EROFS", "ENOTDIR", "EEXIST"];

async function waitForLock({ entry, folder, signal, report }: Installation): Promise<Disposable> {
  for (;;) {
    const lock = await lockModel(folder, entry.id);
    if (lock) return lock;
    report({ phase: "waiting", done_bytes: 0, detail: "Another Tagalong is downloading it." });
    await sleep(LOCK_POLL_MS, undefined, { signal });
  }
}

async function ensureRoom(folder: string, bytes: number): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  const needed = bytes + SPARE_BYTES;
  if (bavail * bsize >= needed) return;
  const advice = `It needs ${sizeInWords(needed)} in ${folder}, where ${sizeInWords(bavail * bsize)} is free. Free some space, or set TAGALONG_MODELS to a folder on another disk.`;
  throw new Fault("storage", "no_room", advice);
}

async function download({ entry, folder, hub, signal, report }: Installation): Promise<void> {
  const home = join(folder, entry.id);
  const missing: RemoteFile[] = [];
  let finishedBytes = 0;
  let partialBytes = 0;
  // Every file is asked for before any is fetched: a model that lacks a small one is not worth its large ones.
  for (const file of entry.files) {
    const path = join(home, file.path);
    if ((await sizeOf(path)) === file.bytes) finishedBytes += file.bytes;
    else {
      missing.push(await locate(hub, entry, file, signal));
      partialBytes += (await sizeOf(partOf(path))) ?? 0;
    }
  }
  await ensureRoom(
    folder,
    downloadBytes(entry) - finishedBytes - partialBytes + (entry.converted?.bytes ?? 0),
  );
  for (const file of missing) {
    const onProgress = (bytes: number) => report({ phase: "downloading", done_bytes: finishedBytes + bytes });
    await fetchFile({ hub, file, signal, onProgress }, join(home, file.path));
    finishedBytes += file.bytes;
  }
}

async function convert({ entry, folder, signal, report }: Installation): Promise<void> {
  if (!entry.converted) return;
  const { path, bytes, quantization } = entry.converted;
  const home = join(folder, entry.id);
  const output = partOf(join(home, path));
  const onEvent = (share: number) =>
    report({ phase: "preparing", done_bytes: Math.round(share * downloadBytes(entry)) });
  const worker = superviseWorker<null, ConvertCalls>({
    label: "model conversion",
    entry: "convert",
    config: () => null,
    lowPriority: true,
  });
  onEvent(0);
  await worker
    .call("convert", { folder: home, output, quantization }, { signal, onEvent })
    .finally(worker.stop);
  if ((await sizeOf(output)) !== bytes) {
    throw new Fault(
      "storage",
      "bad_conversion",
      "It came out of its conversion damaged. Remove it and download it again.",
    );
  }
  await rename(output, join(home, path));
  for (const file of entry.files) await rm(join(home, file.path));
}

function explain(error: unknown, folder: string): Fault {
  const elsewhere = "set TAGALONG_MODELS to another folder";
  if (NOT_WRITABLE.includes(codeOf(error) ?? "")) {
    const advice = `${folder} cannot be written to (${codeOf(error)}). Mend its permissions, or ${elsewhere}.`;
    return new Fault("storage", "not_writable", advice);
  }
  const fault = asFault(error);
  if (fault.code !== "disk_full") return fault;
  return new Fault(
    "storage",
    "disk_full",
    `The disk that holds ${folder} is full. Free some space, or ${elsewhere}.`,
  );
}

async function installLocked(installation: Installation): Promise<void> {
  const { entry, folder, report } = installation;
  if (await isInstalled(entry, folder)) return;
  report({ phase: "downloading", done_bytes: 0 });
  try {
    await download(installation);
    await convert(installation);
  } catch (error) {
    // Anything else is kept for the next attempt, but a disk left full would stop chats from being saved.
    if (asFault(error).code === "disk_full")
      await rm(join(folder, entry.id), { recursive: true, force: true });
    throw error;
  }
}

/** Puts one catalogue model in the model folder, or throws a Fault that says why not. */
export async function install(installation: Installation): Promise<void> {
  try {
    const lock = await waitForLock(installation);
    await installLocked(installation).finally(lock[Symbol.dispose]);
  } catch (error) {
    throw explain(error, installation.folder);
  }
}

export async function uninstall({ id, name }: CatalogueEntry, folder: string): Promise<void> {
  const lock = await lockModel(folder, id).catch((error) => {
    throw explain(error, folder);
  });
  if (!lock) throw new Fault("conflict", "model_busy", `${name} is being downloaded. Cancel that first.`);
  try {
    await rm(join(folder, id), { recursive: true, force: true });
  } catch (error) {
    // Windows does not delete a file that a process has mapped.
    if (codeOf(error) !== "EBUSY" && codeOf(error) !== "EPERM") throw explain(error, folder);
    const advice = `${name} is in use. Choose another model, restart Tagalong, and then remove it.`;
    throw new Fault("conflict", "model_busy", advice);
  } finally {
    lock[Symbol.dispose]();
  }
}
