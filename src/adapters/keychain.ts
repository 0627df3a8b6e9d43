import type { KeyVault } from "../core/key-vault.ts";

/** Long enough for the player to answer the system's own prompt. */
const PROMPT_MS = 60_000;

async function entry(name: string) {
  const { AsyncEntry } = await import("@napi-rs/keyring");
  // Left to itself, Linux falls back to the kernel's keyring, which is emptied at every reboot.
  return new AsyncEntry("Tagalong", name, { linux: { store: "secret-service" } });
}

export const systemKeychain: KeyVault = {
  get: async (name) => (await (await entry(name)).getPassword(AbortSignal.timeout(PROMPT_MS))) ?? undefined,
  set: async (name, secret) => (await entry(name)).setPassword(secret, AbortSignal.timeout(PROMPT_MS)),
};
