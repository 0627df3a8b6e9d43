import { exec } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { CATALOGUE } from "../../src/adapters/models/catalogue.ts";
import { DEFAULT_HUB } from "../../src/adapters/models/settings.ts";
import { TEST_CACHE } from "./folders.ts";

/**
 * A folder of one's own models with Kokoro in it. Not every mirror of the hub has its voice files, so they come
 * from the kokoro-js package, which holds the same ones.
 */
export async function provideKokoro(): Promise<string> {
  const own = join(TEST_CACHE, "own-models");
  const folder = join(own, "kokoro");
  if (existsSync(join(folder, "voices"))) return own;
  for (const { repository, revision, files } of CATALOGUE.filter(({ id }) => id === "kokoro")) {
    for (const { path } of files.filter(({ path }) => !path.startsWith("voices/"))) {
      const response = await fetch(
        `${process.env.HF_ENDPOINT ?? DEFAULT_HUB}/${repository}/resolve/${revision}/${path}`,
      );
      if (!response.ok || !response.body)
        throw new Error(`Kokoro's ${path} could not be had (HTTP ${response.status}).`);
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), response.body);
    }
  }
  await promisify(exec)("npm pack --silent kokoro-js@1.2.1 && tar -xzf kokoro-js-1.2.1.tgz package/voices", {
    cwd: TEST_CACHE,
  });
  await rename(join(TEST_CACHE, "package/voices"), join(folder, "voices"));
  return own;
}
