import { mkdir } from "node:fs/promises";
import { join } from "node:path";

const SQLITE_BUSY = 5;

/**
 * Claims a model's folder against other processes, or gives undefined while one holds it. SQLite is used
 * for its file lock alone: that works on every platform, and the system frees it however its holder dies.
 */
export async function lockModel(folder: string, id: string): Promise<Disposable | undefined> {
  const { DatabaseSync } = await import("node:sqlite");
  const locks = join(folder, ".locks");
  await mkdir(locks, { recursive: true });
  const lock = new DatabaseSync(join(locks, id));
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return { [Symbol.dispose]: () => lock.close() };
  } catch (error) {
    lock.close();
    if (error instanceof Error && "errcode" in error && error.errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
}
