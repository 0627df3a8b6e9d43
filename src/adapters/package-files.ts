import { extname } from "node:path";
import { fileURLToPath } from "node:url";

/** A file shipped in the package, by its path from the package's root. */
export const packageFile = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Tests run the TypeScript source and users run the build, so the extension is this file's own. */
export const workerFile = (name: string): string =>
  fileURLToPath(new URL(`../workers/${name}${extname(import.meta.url)}`, import.meta.url));
