import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { InstalledModel } from "../../core/installed-model.ts";
import type { ModelJob } from "../../protocol/models.ts";
import { asInstalled, type CatalogueEntry, keptFiles } from "./catalogue-entry.ts";
import { findOwnModels, OWN_PREFIX, ownModel, typedPath } from "./own-models.ts";

export interface Stocked {
  model: InstalledModel;
  job: ModelJob;
  /** Absent for one of the user's own. */
  entry?: CatalogueEntry;
}

export interface Places {
  folder: string;
  ownFolder: string;
  /** The language model's setting, which may be a path. */
  languagePin: string;
}

export const sizeOf = (path: string): Promise<number | undefined> =>
  stat(path).then(
    (found) => (found.isFile() ? found.size : undefined),
    () => undefined,
  );

export async function isInstalled(entry: CatalogueEntry, folder: string): Promise<boolean> {
  const present = keptFiles(entry).map(
    async ({ path, bytes }) => (await sizeOf(join(folder, entry.id, path))) === bytes,
  );
  return (await Promise.all(present)).every(Boolean);
}

/** Whether a setting names this model: by id or, for the user's own, by name or path. */
export function isNamed({ model, entry }: Stocked, pin: string): boolean {
  const { id, name, path } = model;
  const names = entry ? [id] : [id, id.slice(OWN_PREFIX.length), name, basename(path)];
  return path === typedPath(pin) || names.some((known) => known.toLowerCase() === pin.toLowerCase());
}

/** Everything on disk: the user's own models, and then the catalogue's in order of merit. */
export async function takeStock(catalogue: CatalogueEntry[], places: Places): Promise<Stocked[]> {
  const { folder, ownFolder, languagePin } = places;
  const catalogueFolders = catalogue.map(({ id }) => join(folder, id));
  const roots = ownFolder ? [typedPath(ownFolder), folder] : [folder];
  const own = (await Promise.all(roots.map((root) => findOwnModels(root, catalogueFolders)))).flat();
  const pinnedPath = typedPath(languagePin);
  if (languagePin && (await sizeOf(pinnedPath))) own.push(ownModel(pinnedPath, "gguf", pinnedPath));

  const installed = await Promise.all(catalogue.map((entry) => isInstalled(entry, folder)));
  const downloaded = catalogue
    .filter((_, index) => installed[index])
    .map((entry) => ({ model: asInstalled(entry, folder), job: entry.job, entry }));
  // One folder may lie inside the other.
  const distinct = own.filter(
    ({ id, path }, index) => own.findIndex((other) => other.id === id || other.path === path) === index,
  );
  return [...distinct.map(({ job, ...model }) => ({ model, job })), ...downloaded];
}
