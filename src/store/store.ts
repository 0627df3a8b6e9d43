import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Database, MediaStore, Migration } from "../core/database.ts";
import type { KeyVault } from "../core/key-vault.ts";
import { startDatabaseThread } from "./database.ts";
import { createMediaStore, mediaMigrations } from "./media.ts";
import { type Owner, unlockOwner } from "./registry.ts";

export interface Store {
  database: Database;
  media: MediaStore;
  keyKeptBy: Owner["keptBy"];
  close(): Promise<void>;
}

/** Opens the owner's two encrypted files. The caller holds the folder's lock. */
export async function openStore(folder: string, migrations: Migration[], vault?: KeyVault): Promise<Store> {
  const thread = startDatabaseThread();
  try {
    const owner = await unlockOwner(folder, vault);
    const home = join(folder, "accounts", owner.id);
    await mkdir(home, { recursive: true, mode: 0o700 });
    const keyHex = owner.key.toString("hex");
    const database = await thread.open({ path: join(home, "data.db"), keyHex, migrations });
    const media = await thread.open({ path: join(home, "media.db"), keyHex, migrations: mediaMigrations });
    return { database, media: createMediaStore(media), keyKeptBy: owner.keptBy, close: thread.close };
  } catch (error) {
    await thread.close();
    throw error;
  }
}
