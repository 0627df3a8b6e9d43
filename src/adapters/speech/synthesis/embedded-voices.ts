import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import type { InstalledModel } from "../../../core/installed-model.ts";
import type { Voice } from "../../../protocol/speech.ts";
import { DEFAULT_KOKORO_VOICE, describeKokoroVoice } from "./kokoro-voices.ts";

export interface EmbeddedVoice extends Voice {
  model: InstalledModel;
}

/** A model's English voices, its usual one first. */
export async function voicesOf(model: InstalledModel): Promise<EmbeddedVoice[]> {
  if (model.format !== "kokoro") return [{ id: model.id, name: model.name, language: "en", model }];
  const files = await readdir(join(model.path, "voices")).catch(() => []);
  return files
    .filter((file) => file.endsWith(".bin"))
    .map((file) => ({ ...describeKokoroVoice(basename(file, ".bin")), model }))
    .filter(({ language }) => language === "en")
    .sort((a, b) => Number(b.id === DEFAULT_KOKORO_VOICE) - Number(a.id === DEFAULT_KOKORO_VOICE));
}
