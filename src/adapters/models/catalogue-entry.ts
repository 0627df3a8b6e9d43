import { join } from "node:path";
import type { InstalledModel, ModelFormat } from "../../core/installed-model.ts";
import type { ModelJob } from "../../protocol/models.ts";
import type { Quantization } from "./convert/quantize.ts";
import type { Needs } from "./hardware.ts";

export interface ModelFile {
  path: string;
  bytes: number;
  /** Without it, the file is checked against the checksum that the hub declares. */
  sha256?: string;
}

export interface CatalogueEntry {
  /** Also its folder's name, and stored in settings: never rename one. */
  id: string;
  name: string;
  job: ModelJob;
  format: ModelFormat;
  licence: string;
  needs: Needs;
  repository: string;
  revision: string;
  /** The folder of the repository that holds `files`. */
  within?: string;
  /** For a format that is one file, that file comes first. */
  files: ModelFile[];
  /** The files are converted into this one and then deleted. */
  converted?: ModelFile & { quantization: Quantization };
  callsTools?: boolean;
}

const FOLDER_FORMATS: ModelFormat[] = ["moonshine", "whisper", "kokoro", "minilm"];

export const downloadBytes = ({ files }: CatalogueEntry): number =>
  files.reduce((sum, { bytes }) => sum + bytes, 0);

export const keptFiles = ({ converted, files }: CatalogueEntry): ModelFile[] =>
  converted ? [converted] : files;

export function asInstalled(entry: CatalogueEntry, modelsFolder: string): InstalledModel {
  const { id, name, format, callsTools } = entry;
  const file = FOLDER_FORMATS.includes(format) ? "" : (keptFiles(entry)[0]?.path ?? "");
  return { id, name, format, callsTools, path: join(modelsFolder, id, file) };
}
