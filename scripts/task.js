// Every npm script. This file and setup/ run on Node 20 with nothing installed.
import { join } from "node:path";
import { endLike } from "../bin/child.js";
import { build, buildIsCurrent } from "./setup/build.js";
import { exclusively } from "./setup/lock.js";
import { installPackages, packagesAreCurrent } from "./setup/packages.js";
import { Failed, ROOT, runNode, SETUP_OUTPUT, tool } from "./setup/run.js";

const TYPED_PROJECTS = [
  "tsconfig.json",
  "src/web/tsconfig.json",
  "tsconfig.scripts.json",
  "bench/tsconfig.json",
];

/** @param {() => Promise<void>} work */
const alone = (work) => exclusively(join(ROOT, ".cache/setup-lock"), work);

async function needPackages() {
  if (packagesAreCurrent()) return;
  await alone(async () => {
    if (!packagesAreCurrent()) await installPackages();
  });
}

async function needBuild() {
  await needPackages();
  if (!buildIsCurrent()) await alone(build);
}

async function needTestSetup() {
  await needBuild();
  await runNode(["test/setup/prepare.ts"], { stdio: SETUP_OUTPUT });
}

/**
 * Runs every check even when one fails, so that one run shows all there is to mend.
 * @param {string[][]} commands
 */
async function check(commands) {
  let failure;
  for (const command of commands) {
    try {
      await runNode(command);
    } catch (error) {
      if (!(error instanceof Failed) || error.ending.signal) throw error;
      failure = error;
    }
  }
  if (failure) throw failure;
}

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const TASKS = {
  async tagalong(args) {
    await needBuild();
    // npm moves to the checkout's root, but relative paths mean the caller's folder.
    process.chdir(process.env.INIT_CWD ?? ".");
    process.argv = [process.execPath, join(ROOT, "bin/tagalong.js"), ...args];
    await import("../bin/tagalong.js");
  },
  prepare: needBuild,
  async build() {
    await needPackages();
    await alone(() => build({ force: true }));
  },
  async test(args) {
    await needTestSetup();
    await runNode([tool("vitest"), "run", "--project=!system", ...args]);
  },
  async "test:system"(args) {
    await needTestSetup();
    await runNode([tool("vitest"), "run", "--project=system", ...args]);
  },
  async lint() {
    await needPackages();
    await check([
      [tool("@biomejs/biome", "biome"), "check", "--error-on-warnings"],
      [tool("dependency-cruiser"), "src", "bin", "scripts"],
    ]);
  },
  async typecheck() {
    await needPackages();
    await check(TYPED_PROJECTS.map((project) => [tool("typescript", "tsc"), "--noEmit", "-p", project]));
  },
  async format(args) {
    await needPackages();
    await runNode([tool("@biomejs/biome", "biome"), "check", "--write", ...args]);
  },
  async bench(args) {
    await needTestSetup();
    await runNode(["bench/main.ts", ...args]);
  },
  async docs(args) {
    await needPackages();
    await runNode(["scripts/settings-doc.ts", ...args]);
  },
};

const [name = "", ...args] = process.argv.slice(2);
try {
  const task = TASKS[name];
  if (!task) throw new Error(`There is no task "${name}". Choose from: ${Object.keys(TASKS).join(", ")}.`);
  await task(args);
} catch (error) {
  if (error instanceof Failed) endLike(error.ending);
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
