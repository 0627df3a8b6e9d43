import { existsSync } from "node:fs";
import type { Migration, Statement } from "../core/database.ts";
import { asFault, codeOf, Fault, messageOf } from "../core/fault.ts";
import { migrate, refuseNewer } from "./migrate.ts";
import { type Connection, type PreparedStatement, Sqlite } from "./sqlite.ts";

export interface FileSpec {
  path: string;
  keyHex: string;
  migrations: Migration[];
}

export type Query =
  | { kind: "all" | "get" | "run"; statement: Statement }
  | { kind: "transaction"; statements: Statement[] }
  | { kind: "close" };

const PRAGMAS = [
  "journal_mode = WAL",
  "synchronous = FULL",
  "foreign_keys = ON",
  "secure_delete = ON",
  // Temporary tables would otherwise reach the disk unencrypted.
  "temp_store = MEMORY",
];

function unlock({ path, keyHex }: FileSpec, readonly: boolean): Connection {
  const sqlite = new Sqlite(path, { readonly });
  sqlite.pragma("cipher = 'chacha20'");
  // The key is random, so stretching it would only slow start-up.
  sqlite.pragma(`key = 'raw:${keyHex}'`);
  return sqlite;
}

export function storageFault(error: unknown, path: string): Fault {
  const code = codeOf(error) ?? "";
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code)) {
    const advice = `${path} is damaged or belongs to another key, and has been left as it is. Put back a copy of the whole data folder, or set TAGALONG_DATA to a new one.`;
    return new Fault("storage", "damaged_data", advice);
  }
  if (/^SQLITE_(IOERR|CANTOPEN|READONLY)/.test(code)) {
    const advice = `${path} could not be written (${messageOf(error)}). Check that the disk is not full and that the folder is writable.`;
    return new Fault("storage", "disk_error", advice);
  }
  return asFault(error);
}

function openMigrated(spec: FileSpec): Connection {
  const sqlite = unlock(spec, false);
  try {
    for (const pragma of PRAGMAS) sqlite.pragma(pragma);
    migrate(sqlite, spec.migrations);
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

/** Opens and migrates one encrypted file. Everything here blocks, so it runs in the store's thread. */
export function openSqliteFile(spec: FileSpec): (query: Query) => unknown {
  if (existsSync(spec.path)) {
    const reader = unlock(spec, true);
    try {
      refuseNewer(reader, spec.migrations);
    } finally {
      reader.close();
    }
  }
  const sqlite = openMigrated(spec);

  const prepared = new Map<string, PreparedStatement>();
  function execute(kind: "all" | "get" | "run", [sql, ...params]: Statement): unknown {
    const statement = prepared.get(sql) ?? sqlite.prepare(sql);
    prepared.set(sql, statement);
    return kind === "run" ? statement.run(params).changes : statement[kind](params);
  }
  const transact = sqlite.transaction((statements: Statement[]) => {
    for (const statement of statements) execute("run", statement);
  });

  return (query) => {
    if (query.kind === "close") return void sqlite.close();
    return query.kind === "transaction" ? transact(query.statements) : execute(query.kind, query.statement);
  };
}
