import { createRequire } from "node:module";
// The package's `exports` hide its own types, so they are reached by path.
import type Driver from "../../node_modules/better-sqlite3-multiple-ciphers/index.d.ts";

export type Connection = Driver.Database;
export type PreparedStatement = Driver.Statement;

export const Sqlite: typeof Driver = createRequire(import.meta.url)("better-sqlite3-multiple-ciphers");
