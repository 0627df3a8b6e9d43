import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { ROOT, runNode, SETUP_OUTPUT, tool } from "./run.js";

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {() => string[]} sources
 * @property {string[]} outputs
 * @property {() => Promise<void>} build
 */

const VAD_MODEL = "dist/assets/silero-vad.onnx";
const SHARED_SOURCES = ["package-lock.json", "tsconfig.base.json", "scripts/setup/build.js"];

/**
 * @param {string} folder From the checkout's root, as are the paths returned.
 * @returns {string[]}
 */
const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );

/** tsc leaves the output of a deleted source behind, and it would be packed. */
function removeOrphans() {
  for (const file of filesIn("dist")) {
    const stem = /^dist\/(?!web\/|assets\/)(.+)\.js$/.exec(file)?.[1];
    if (stem && !existsSync(join(ROOT, `src/${stem}.ts`))) rmSync(join(ROOT, file));
  }
}

/** @type {Part[]} */
const PARTS = [
  {
    name: "server",
    sources: () => ["tsconfig.json", ...filesIn("src").filter((file) => !file.startsWith("src/web/"))],
    outputs: ["dist/cli/main.js", VAD_MODEL],
    async build() {
      await runNode([tool("typescript", "tsc"), "--noCheck"], { stdio: SETUP_OUTPUT });
      removeOrphans();
      cpSync(join(ROOT, "node_modules/@ricky0123/vad-web/dist/silero_vad_v6.onnx"), join(ROOT, VAD_MODEL));
    },
  },
  {
    name: "interface",
    sources: () => [
      "vite.config.ts",
      "scripts/build-web.ts",
      ...filesIn("src/web"),
      ...filesIn("src/protocol"),
    ],
    outputs: ["dist/web/index.html", "dist/NOTICES.md"],
    // Vite would bundle React's development build under any other inherited NODE_ENV.
    build: () =>
      runNode(["scripts/build-web.ts"], {
        stdio: SETUP_OUTPUT,
        env: { ...process.env, NODE_ENV: "production" },
      }),
  },
];

/** @param {Part} part */
const stampFile = (part) => join(ROOT, "dist/.built", part.name);

/** @param {Part} part */
function fingerprint(part) {
  const hash = createHash("sha1");
  for (const file of [...SHARED_SOURCES, ...part.sources()]) {
    if (/\.test\.tsx?$/.test(file)) continue;
    const stats = statSync(join(ROOT, file), { throwIfNoEntry: false });
    hash.update(`${file} ${stats?.size} ${stats?.mtimeMs}\n`);
  }
  return hash.digest("hex");
}

/** @param {Part} part */
const isCurrent = (part) =>
  part.outputs.every((file) => existsSync(join(ROOT, file))) &&
  existsSync(stampFile(part)) &&
  readFileSync(stampFile(part), "utf8") === fingerprint(part);

export const buildIsCurrent = () => PARTS.every(isCurrent);

/** Builds the parts whose sources have changed, or with `force` all of them. */
export async function build({ force = false } = {}) {
  mkdirSync(join(ROOT, "dist/.built"), { recursive: true });
  for (const part of PARTS) {
    if (!force && isCurrent(part)) continue;
    console.error(`Building the ${part.name}...`);
    // Taken first, so that a file saved during the build is built next time.
    const built = fingerprint(part);
    rmSync(stampFile(part), { force: true });
    await part.build();
    writeFileSync(stampFile(part), built);
  }
}
