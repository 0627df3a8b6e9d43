import { rename, writeFile } from "node:fs/promises";

/** Readable by the user alone, and whole or absent after a crash. */
export async function writePrivateFile(path: string, text: string): Promise<void> {
  await writeFile(`${path}.new`, text, { mode: 0o600, flush: true });
  await rename(`${path}.new`, path);
}
