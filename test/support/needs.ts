import { existsSync } from "node:fs";
import { join } from "node:path";
import { TEST_CACHE, TEST_DATA, TEST_MODELS } from "./folders.ts";

export { TEST_CACHE, TEST_DATA, TEST_MODELS };

/** Skips a browser or real-model test that cannot run, with the reason. In CI that is a failure. */
export function need(context, available, reason) {
  if (available) return;
  if (process.env.CI) throw new Error(`This test must run in CI, but ${reason}`);
  context.skip(reason);
}

/** The path of a test model's folder, or of a file in it. */
export function needModel(context, id, file = "") {
  const path = join(TEST_MODELS, id, file);
  need(context, existsSync(path), `the ${id} model is not in ${TEST_MODELS}; "npm test" downloads it`);
  return path;
}

/** The path of public test data, which is no part of the project: its absence is never a failure. */
export function needData(context, name) {
  const path = join(TEST_DATA, name);
  if (!existsSync(path)) context.skip(`${name} is not in TAGALONG_TEST_DATA`);
  return path;
}
