import type { Migration } from "../core/database.ts";
import { chatsMigration } from "./chats/migration.ts";
import { factsMigration } from "./facts/migration.ts";
import { playthroughsMigration } from "./playthroughs/migration.ts";
import { recallMigration } from "./recall/migration.ts";
import { summariesMigration } from "./summaries/migration.ts";
import { upkeepMigration } from "./upkeep/migration.ts";

export const memoryMigrations: Migration[] = [
  playthroughsMigration,
  chatsMigration,
  factsMigration,
  summariesMigration,
  recallMigration,
  upkeepMigration,
];
