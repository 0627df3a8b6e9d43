import { exec, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, readJson } from "../../scripts/setup/run.js";
import { needModel, TEST_MODELS } from "../support/needs.ts";

// These install what is committed, not the work tree.

const { name, version } = readJson("package.json");
const isWindows = process.platform === "win32";
/** What this run of npm and Vitest added to the environment, and any display. */
const NOT_THE_USERS = /^(npm_(?!config_(user|global)config$)|NODE(_ENV)?$|INIT_CWD$|VITEST|PATH$)|DISPLAY$/i;

function readmeCommand(pattern) {
  const lines = readFileSync(join(ROOT, "README.md"), "utf8").split("\n");
  const command = lines.map((line) => line.replace(/\s+#.*/, "")).find((line) => pattern.test(line));
  expect(command, `a command in README.md like ${pattern}`).toBeDefined();
  return command;
}

/** A user's shell: the host's own Node, and npm's global folder and all data in a scratch folder. */
function newUser() {
  const home = mkdtempSync(join(tmpdir(), "tagalong install-"));
  onTestFinished(() => rmSync(home, { recursive: true, maxRetries: 10 }));
  const prefix = join(home, "npm");
  mkdirSync(join(prefix, "lib"), { recursive: true });
  const hostPath = process.env.PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !NOT_THE_USERS.test(key))),
    PATH: [isWindows ? prefix : join(prefix, "bin"), ...hostPath].join(delimiter),
    npm_config_prefix: prefix,
    TAGALONG_DATA: join(home, "Željko 测试"),
    TAGALONG_MODELS: TEST_MODELS,
    // The test folder may hold larger models too.
    LLM_MODEL: "smollm2-135m",
    LLM_TEMPERATURE: "0",
  };
  const run = (command, cwd = home) => promisify(exec)(command, { cwd, env, maxBuffer: 2 ** 26 });
  function clone() {
    const folder = join(home, "clone");
    execFileSync("git", ["clone", "--quiet", ROOT, folder]);
    return folder;
  }
  return { home, env, run, clone };
}

function needSmallModels(context) {
  for (const id of ["piper-ljspeech", "smollm2-135m"]) needModel(context, id);
}

async function installAndAsk({ run, env }) {
  await run(readmeCommand(/^npm install -g /));
  const { stdout } = await run(readmeCommand(/^tagalong ask "[^"]+" --json$/));
  expect(JSON.parse(stdout).reply).toMatch(/\p{L}/u);

  const installed = join(env.npm_config_prefix, isWindows ? "" : "lib", "node_modules", name);
  expect(readFileSync(join(installed, "dist/web/index.html"), "utf8")).toContain("<script");
  expect(readFileSync(join(installed, "dist/NOTICES.md"), "utf8")).toMatch(/Silero.*react-dom/s);
}

test("a tarball from npm pack installs and answers", async (context) => {
  needSmallModels(context);
  const user = newUser();
  const clone = user.clone();
  await user.run(readmeCommand(/^npm pack$/), clone);
  const tarball = `${name}-${version}.tgz`;
  renameSync(join(clone, tarball), join(user.home, tarball));
  rmSync(clone, { recursive: true });
  await installAndAsk(user);
});

test("a git URL installs and answers", async (context) => {
  needSmallModels(context);
  const user = newUser();
  const url = `git+${pathToFileURL(join(ROOT, "."))}`;
  await user.run(readmeCommand(/^npm pack git\+file:/).replace(/git\+file:\S+/, `"${url}"`));
  await installAndAsk(user);
});

test("npm start alone brings a fresh clone to a running server", async (context) => {
  context.skip(process.platform !== "linux", "only Linux can be told that it has no display");
  const user = newUser();
  const clone = user.clone();
  const env = { ...user.env, TAGALONG_PORT: "0", TAGALONG_MODELS: join(user.home, "models") };
  const npm = spawn(readmeCommand(/^npm start$/), {
    cwd: clone,
    env,
    shell: true,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(npm, "close");
  try {
    let address;
    for await (const line of createInterface({ input: npm.stdout })) {
      address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
      if (address) break;
    }
    npm.stdout.resume();
    expect(address, "the printed address").toBeDefined();
    expect(await (await fetch(`${address}/api/health`)).json()).toMatchObject({ ok: true, version });
    expect(await (await fetch(address)).text()).toContain("<script");
    expect((await user.run("git status --porcelain", clone)).stdout).toBe("");
  } finally {
    // As Ctrl+C does: to the whole group.
    if (npm.exitCode === null) process.kill(-npm.pid, "SIGINT");
    await closed;
  }
});
