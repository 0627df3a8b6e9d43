// Installs a peer framework on first use, and says how to start it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";

type PeerCommand = { command: string; args: string[]; version: string };

const ON_WINDOWS = process.platform === "win32";
const here = (path: string) => join(import.meta.dirname, path);
const read = (path: string) => readFile(here(path), "utf8");

async function run(command: string, args: string[], needs: string): Promise<void> {
  const child = spawn(command, args, { cwd: import.meta.dirname, stdio: ["ignore", 2, 2] });
  const failure = await once(child, "exit").then(
    ([code, signal]) => (code === 0 ? undefined : `it ended with ${code ?? signal}`),
    (error: Error) => error.message,
  );
  if (failure) throw new Error(`"${[command, ...args].join(" ")}" failed: ${failure}. ${needs}`);
}

/** The pins are copied in last, so an install that was cut short or is out of date runs again. */
async function installOnce(pins: string, folder: string, install: () => Promise<void>): Promise<void> {
  const installedPins = join(folder, ".installed-pins");
  if (existsSync(here(installedPins)) && (await read(installedPins)) === (await read(pins))) return;
  console.error(`Installing bench/peers/${pins} into bench/peers/${folder}...`);
  await install();
  await copyFile(here(pins), here(installedPins));
}

async function livekit(): Promise<PeerCommand> {
  await installOnce("package-lock.json", "node_modules", () => {
    // The only install script that does anything downloads GPU libraries, which the VAD does not use.
    const args = ["ci", "--prefix=.", "--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"];
    const needs = "The LiveKit peer needs npm and its registry.";
    // On Windows npm is a batch file.
    return ON_WINDOWS ? run("cmd.exe", ["/d", "/c", "npm", ...args], needs) : run("npm", args, needs);
  });
  const { version } = JSON.parse(await read("node_modules/@livekit/agents/package.json")) as {
    version: string;
  };
  return { command: process.execPath, args: [here("livekit.ts")], version };
}

async function pipecat(): Promise<PeerCommand> {
  const version = /^pipecat-ai==(\S+)/m.exec(await read("requirements.txt"))?.[1];
  if (!version) throw new Error("bench/peers/requirements.txt does not pin pipecat-ai.");
  const python = here(ON_WINDOWS ? ".venv/Scripts/python.exe" : ".venv/bin/python");
  await installOnce("requirements.txt", ".venv", async () => {
    const hostPython = ON_WINDOWS ? "python" : "python3";
    const needs = `The pipecat peer needs PyPI, and Python 3.11 or later on the PATH as "${hostPython}".`;
    await run(hostPython, ["-m", "venv", "--clear", ".venv"], needs);
    await run(
      python,
      ["-m", "pip", "install", "--disable-pip-version-check", "-r", "requirements.txt"],
      needs,
    );
  });
  return { command: python, args: [here("pipecat_peer.py")], version };
}

export async function peerCommand(name: "livekit" | "pipecat"): Promise<PeerCommand> {
  return name === "livekit" ? livekit() : pipecat();
}
