import { copyFileSync, rmSync } from "node:fs";
import type { Migration } from "../core/database.ts";
import { codeOf, Fault, messageOf } from "../core/fault.ts";
import type { Connection } from "./sqlite.ts";

export const fromNewerVersion = (path: string): Fault =>
  new Fault(
    "storage",
    "newer_data",
    `${path} was written by a newer Tagalong and has been left as it is. Update Tagalong to open it.`,
  );

function appliedIds(sqlite: Connection): number[] {
  if (!sqlite.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'migrations'").get()) return [];
  return sqlite.prepare("SELECT id FROM migrations").pluck().all() as number[];
}

export function refuseNewer(sqlite: Connection, migrations: Migration[]): void {
  const newestKnown = Math.max(...migrations.map(({ id }) => id));
  if (appliedIds(sqlite).some((id) => id > newestKnown)) throw fromNewerVersion(sqlite.name);
}

function keepCopy(sqlite: Connection, path: string): void {
  sqlite.pragma("wal_checkpoint(TRUNCATE)");
  try {
    copyFileSync(sqlite.name, path);
  } catch (error) {
    // Half a copy would pass for a whole one, and keep the disk full.
    rmSync(path, { force: true });
    throw error;
  }
}

function apply(sqlite: Connection, { id, name, sql }: Migration): void {
  try {
    sqlite.exec(sql);
  } catch (error) {
    if (!/^SQLITE_(ERROR|CONSTRAINT)/.test(codeOf(error) ?? "")) throw error;
    const advice = `${sqlite.name} could not be upgraded (step ${id}, ${name}: ${messageOf(error)}) and has been left as it was. Go back to the last version of Tagalong, and report this.`;
    throw new Fault("storage", "migration_failed", advice);
  }
  sqlite.prepare("INSERT INTO migrations VALUES (?, ?)").run(id, name);
}

/** Runs what is due in one transaction, after copying a file that already holds data. */
export function migrate(sqlite: Connection, migrations: Migration[]): void {
  const applied = appliedIds(sqlite);
  const due = migrations.filter(({ id }) => !applied.includes(id)).sort((a, b) => a.id - b.id);
  if (!due[0]) return;
  if (applied.length > 0) keepCopy(sqlite, `${sqlite.name}.before-${due[0].id}`);
  sqlite.transaction(() => {
    sqlite.exec("CREATE TABLE IF NOT EXISTS migrations (id INTEGER PRIMARY KEY, name TEXT NOT NULL) STRICT");
    for (const migration of due) apply(sqlite, migration);
  })();
}
