import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { TEST_MODELS } from "./folders.ts";

const FILE = "smart-turn-v3.2-cpu.onnx";
const WHEEL = "pipecat-ai==1.19.0";
const SHA256 = "2bb026316b14a660486a75b1733cd3fbab8c2fd0314dc9af7be49f8cca967e4f";
const PYTHON = process.platform === "win32" ? "python" : "python3";

const python = (...args: string[]) => promisify(execFile)(PYTHON, args);

/** The path of Smart Turn, taken on first use from the wheel in which its makers ship it. Needs pip. */
export async function provideTurnModel() {
  const folder = join(TEST_MODELS, "smart-turn");
  const path = join(folder, FILE);
  if (existsSync(path)) return path;
  await mkdir(folder, { recursive: true });
  const scratch = await mkdtemp(join(TEST_MODELS, ".wheel-"));
  try {
    await python("-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--dest", scratch, WHEEL);
    const [wheel = ""] = await readdir(scratch);
    await python("-m", "zipfile", "--extract", join(scratch, wheel), scratch);
    const unpacked = join(scratch, "pipecat/audio/turn/smart_turn/data", FILE);
    const sum = createHash("sha256")
      .update(await readFile(unpacked))
      .digest("hex");
    if (sum !== SHA256) throw new Error(`${FILE} in ${WHEEL} has the checksum ${sum}, not ${SHA256}.`);
    await rename(unpacked, path);
    return path;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

if (import.meta.main) console.log(await provideTurnModel());
