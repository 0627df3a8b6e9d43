import { readdir, readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { InstalledModel, ModelFormat } from "../../core/installed-model.ts";
import type { ModelJob } from "../../protocol/models.ts";

export interface OwnModel extends InstalledModel {
  job: ModelJob;
}

export const OWN_PREFIX = "own:";
/** Deep enough for the hub's own cache and for Piper's folders of language, region, voice and quality. */
const MOST_DEPTH = 5;
const MOST_FOLDERS = 2_000;
/** Vision projectors and the later parts of a split model are GGUF files, but cannot be loaded. */
const NOT_A_MODEL = /mmproj|-(?!00001)\d{5}-of-\d{5}\.gguf$/i;

const JOB_OF: Record<ModelFormat, ModelJob> = {
  gguf: "language",
  moonshine: "transcription",
  whisper: "transcription",
  kokoro: "synthesis",
  piper: "synthesis",
  "smart-turn": "turn",
  minilm: "embedding",
};

/** A path as people paste it: in Explorer's quotes, or starting with a tilde. */
export const typedPath = (typed: string): string =>
  resolve(typed.replace(/^(["'])(.*)\1$/, "$2").replace(/^~(?=$|[\\/])/, () => homedir()));

export function ownModel(path: string, format: ModelFormat, key: string): OwnModel {
  const name = basename(path).replace(/\.(gguf|onnx)$/i, "");
  return { id: OWN_PREFIX + key, name, format, path, job: JOB_OF[format] };
}

function fileFormat(name: string, siblings: string[]): ModelFormat | undefined {
  if (/\.gguf$/i.test(name)) return NOT_A_MODEL.test(name) ? undefined : "gguf";
  if (!/\.onnx$/i.test(name)) return undefined;
  if (siblings.includes(`${name}.json`)) return "piper";
  return /smart[-_]?turn/i.test(name) ? "smart-turn" : undefined;
}

async function folderFormat(folder: string, names: string[]): Promise<ModelFormat | undefined> {
  if (!names.includes("onnx") || !names.includes("tokenizer.json")) return undefined;
  if (names.includes("voices")) return "kokoro";
  const config = await readFile(join(folder, "config.json"), "utf8").catch(() => "");
  return /"model_type"\s*:\s*"(moonshine|whisper)"/.exec(config)?.[1] as ModelFormat | undefined;
}

/** The models in a folder, by name. The folders in `skipped` are not the user's. */
export async function findOwnModels(root: string, skipped: string[]): Promise<OwnModel[]> {
  const found: OwnModel[] = [];
  const folders: string[][] = [[]];
  for (const trail of folders) {
    const folder = join(root, ...trail);
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const names = entries.map(({ name }) => name);
    const wholeFormat = await folderFormat(folder, names);
    if (wholeFormat) found.push(ownModel(folder, wholeFormat, trail.join("/") || basename(root)));
    for (const entry of entries) {
      const { name } = entry;
      const path = join(folder, name);
      if (name.startsWith(".") || skipped.includes(path)) continue;
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
      const format = target?.isFile() && fileFormat(name, names);
      if (format) found.push(ownModel(path, format, [...trail, name].join("/")));
      const hasRoom = trail.length < MOST_DEPTH && folders.length < MOST_FOLDERS;
      if (target?.isDirectory() && hasRoom) folders.push([...trail, name]);
    }
  }
  return found.sort((a, b) => a.id.localeCompare(b.id));
}
