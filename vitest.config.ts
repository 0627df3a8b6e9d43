import { globSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { skippedReporter } from "./test/setup/skipped-reporter.ts";

const root = import.meta.dirname;
const SYSTEM = "test/system/**/*.test.ts";
const everyday = globSync("{src,test}/**/*.test.{ts,tsx}", { cwd: root, exclude: [SYSTEM] }).map((file) =>
  file.replaceAll("\\", "/"),
);

/** A real model or a browser fills the processor by itself, so such files take turns. */
const isHeavy = (file) =>
  file.startsWith("test/browser/") ||
  /\b(needModel|needBrowser|launchBrowser|TEST_MODELS)\b/.test(readFileSync(join(root, file), "utf8"));

const project = (name, groupOrder, include, maxWorkers, timeoutMs) => ({
  extends: false,
  test: {
    name,
    include,
    maxWorkers,
    sequence: { groupOrder },
    testTimeout: timeoutMs,
    hookTimeout: timeoutMs,
    setupFiles: ["test/setup/folders.ts"],
  },
});

const heavy = everyday.filter(isHeavy);
const unit = everyday.filter((file) => !heavy.includes(file));

export default defineConfig({
  test: {
    globalSetup: ["test/setup/environment.ts"],
    reporters: ["default", skippedReporter],
    projects: [
      project("unit", 1, unit, availableParallelism(), 60_000),
      project("heavy", 2, heavy, 1, 180_000),
      project("system", 3, [SYSTEM], 1, 900_000),
    ],
  },
});
