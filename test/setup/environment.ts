import { globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const ROOT = join(import.meta.dirname, "../..");
/** What the product reads besides its declared settings. The tests' own variables stay. */
const UNDECLARED = /^(TAGALONG_(?!TEST_|BROWSER$)|VAD_|(PRE|POST)_ROLL_MS$)/;

/** The environment names of every setting, read from the declarations so that no list can go stale. */
async function settingNames() {
  const files = globSync("src/**/*settings.ts", { cwd: ROOT, exclude: ["src/web/**", "src/cli/**"] });
  // A file that cannot load is for its own tests to report.
  const loads = await Promise.allSettled(files.map((file) => import(pathToFileURL(join(ROOT, file)).href)));
  return loads
    .flatMap((load) => Object.values(load.value ?? {}))
    .flatMap((exported) => Object.entries(exported ?? {}))
    .filter(([, setting]) => setting?.schema && setting.control)
    .flatMap(([key, setting]) => setting.env ?? [key.toUpperCase()]);
}

/** Runs once, before any test: keeps the developer's own settings and keychain out of the run. */
export default async function setup(project) {
  const declared = new Set(await settingNames());
  for (const name of Object.keys(process.env)) {
    if (declared.has(name) || UNDECLARED.test(name)) delete process.env[name];
  }
  process.env.TAGALONG_KEYCHAIN = "off";
  const scratch = mkdtempSync(join(tmpdir(), "tagalong-tests-"));
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
