/** One process owns a data folder at a time. A server leaves its address there, for commands to go through it. */
import { mkdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { Fault, messageOf } from "../core/fault.ts";
import { writePrivateFile } from "../store/atomic-file.ts";
import { lockFolder } from "../store/folder-lock.ts";

const Address = z.object({ url: z.string(), token: z.string(), pid: z.number() });
export type Address = z.infer<typeof Address>;

export interface Claim {
  publish(address: Address): Promise<void>;
  release(): Promise<void>;
}

const addressFile = (folder: string) => join(folder, "instance.json");

/** Undefined when another process has the folder. */
export async function claimFolder(folder: string): Promise<Claim | undefined> {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error) => {
    const advice = `The data folder could not be made (${messageOf(error)}). Set TAGALONG_DATA to a folder that you can write to.`;
    throw new Fault("storage", "no_data_folder", advice);
  });
  const unlock = lockFolder(folder);
  if (!unlock) return undefined;
  const withdraw = () => rm(addressFile(folder), { force: true });
  // A server that was killed has left its address behind.
  await withdraw();
  return {
    publish: (address) => writePrivateFile(addressFile(folder), JSON.stringify(address)),
    release: () => withdraw().finally(unlock),
  };
}

/** Undefined while the folder's owner is a command, or a server that is still starting. */
export const publishedAddress = (folder: string): Promise<Address | undefined> =>
  readFile(addressFile(folder), "utf8")
    .then((text) => Address.parse(JSON.parse(text)))
    .catch(() => undefined);
