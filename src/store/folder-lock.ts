import { join } from "node:path";
import { codeOf } from "../core/fault.ts";
import { type Connection, Sqlite } from "./sqlite.ts";
import { storageFault } from "./sqlite-file.ts";

/**
 * Takes the data folder for this process, and returns the way to give it back; undefined when another has it.
 * SQLite's lock is the operating system's, so it ends with the process however that ends.
 */
export function lockFolder(folder: string): (() => void) | undefined {
  const path = join(folder, "instance.lock");
  let lock: Connection | undefined;
  try {
    lock = new Sqlite(path, { timeout: 0 });
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return () => void lock?.close();
  } catch (error) {
    lock?.close();
    if (codeOf(error) === "SQLITE_BUSY") return undefined;
    throw storageFault(error, path);
  }
}
