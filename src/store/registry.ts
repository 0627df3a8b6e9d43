import { randomBytes, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { Fault, messageOf } from "../core/fault.ts";
import type { KeyVault } from "../core/key-vault.ts";
import { writePrivateFile } from "./atomic-file.ts";
import { unwrapKey, wrapKey } from "./key-wrap.ts";
import { fromNewerVersion } from "./migrate.ts";

const FORMAT = 1;
const KEY_FILE = "owner.key";

const WrappedKey = z.object({ by: z.enum(["keychain", "file"]), wrapped: z.string() });
const Account = z.object({ id: z.uuid(), name: z.string(), keys: z.tuple([WrappedKey], WrappedKey) });
const Registry = z.object({ format: z.literal(FORMAT), accounts: z.tuple([Account], Account) });

export interface Owner {
  id: string;
  key: Buffer;
  keptBy: z.infer<typeof WrappedKey>["by"];
}

const REMEDY = "Put back a copy of the whole data folder, or set TAGALONG_DATA to a new one.";

/** Reads the secret back, since a keychain that forgets would take all the data with it. */
async function keepInVault(vault: KeyVault | undefined, name: string, secret: string): Promise<boolean> {
  try {
    await vault?.set(name, secret);
    return (await vault?.get(name)) === secret;
  } catch {
    return false;
  }
}

async function createOwner(folder: string, path: string, vault: KeyVault | undefined): Promise<Owner> {
  if (existsSync(join(folder, "accounts"))) {
    throw new Fault(
      "storage",
      "damaged_data",
      `${path} is missing, and the accounts beside it need it. ${REMEDY}`,
    );
  }
  const [id, key, wrappingKey] = [randomUUID(), randomBytes(32), randomBytes(32)];
  const keptBy = (await keepInVault(vault, id, wrappingKey.toString("base64"))) ? "keychain" : "file";
  if (keptBy === "file") await writePrivateFile(join(folder, KEY_FILE), wrappingKey.toString("base64"));
  const registry: z.infer<typeof Registry> = {
    format: FORMAT,
    accounts: [{ id, name: "owner", keys: [{ by: keptBy, wrapped: wrapKey(key, wrappingKey) }] }],
  };
  await writePrivateFile(path, JSON.stringify(registry, null, 2));
  return { id, key, keptBy };
}

async function readRegistry(path: string): Promise<z.infer<typeof Registry>> {
  const text = new TextDecoder().decode(await readFile(path));
  try {
    const stored = JSON.parse(text);
    if (stored.format > FORMAT) throw fromNewerVersion(path);
    return Registry.parse(stored);
  } catch (error) {
    throw error instanceof Fault
      ? error
      : new Fault("storage", "damaged_data", `${path} is damaged. ${REMEDY}`);
  }
}

/** The first account and its data key, made on first use. A key that cannot be had is never replaced. */
export async function unlockOwner(folder: string, vault: KeyVault | undefined): Promise<Owner> {
  const path = join(folder, "registry.json");
  if (!existsSync(path)) return createOwner(folder, path, vault);
  const [{ id, keys }] = (await readRegistry(path)).accounts;
  const [{ by, wrapped }] = keys;
  try {
    const secret = by === "file" ? await readFile(join(folder, KEY_FILE), "utf8") : await vault?.get(id);
    if (!secret) throw new Error("it is not there");
    return { id, key: unwrapKey(wrapped, Buffer.from(secret, "base64")), keptBy: by };
  } catch (error) {
    const advice =
      by === "file"
        ? `${join(folder, KEY_FILE)} does not unlock your data (${messageOf(error)}). ${REMEDY}`
        : `The key to your data could not be read from the system keychain (${messageOf(error)}). Unlock the keychain, as the user who first ran Tagalong, and try again.`;
    throw new Fault("storage", "locked_data", advice);
  }
}
