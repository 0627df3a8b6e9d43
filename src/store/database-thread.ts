import { parentPort } from "node:worker_threads";
import { type PackedFault, packFault } from "../core/fault.ts";
import { type FileSpec, openSqliteFile, type Query, storageFault } from "./sqlite-file.ts";

export type ToThread = { id: number; path: string } & ({ open: FileSpec } | { query: Query });
export type FromThread = { id: number; value?: unknown; fault?: PackedFault };

const files = new Map<string, (query: Query) => unknown>();

function answer(message: ToThread): FromThread {
  const { id, path } = message;
  try {
    if ("query" in message) return { id, value: files.get(path)?.(message.query) };
    files.set(path, openSqliteFile(message.open));
    return { id };
  } catch (error) {
    return { id, fault: packFault(storageFault(error, path)) };
  }
}

parentPort?.on("message", (message: ToThread) => parentPort?.postMessage(answer(message)));
