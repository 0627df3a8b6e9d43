import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

export const readJson = async <Shape>(...path: string[]): Promise<Shape> =>
  JSON.parse(await readFile(join(...path), "utf8"));

/** The first of these graphs that a model's folder holds. */
export function findGraph(folder: string, ...names: string[]): string {
  const paths = names.map((name) => join(folder, "onnx", `${name}.onnx`));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error(`${paths[0]} is missing`);
  return found;
}
