import { readFile, stat } from "node:fs/promises";
import { asFault, codeOf, Fault, messageOf } from "../core/fault.ts";
import { LIMITS } from "../protocol/common.ts";
import { log } from "./output.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "does not exist",
  EISDIR: "is a folder",
  EACCES: "may not be read",
};

export async function readUpload(path: string): Promise<File> {
  try {
    if ((await stat(path)).size <= LIMITS.recordingBytes) return new File([await readFile(path)], path);
  } catch (error) {
    const cause = CAUSES[codeOf(error) ?? ""] ?? `could not be read (${messageOf(error)})`;
    throw new Fault("input", "unreadable_file", `${path} ${cause}. Check the path.`);
  }
  throw new Fault(
    "too_large",
    "too_large",
    `${path} is larger than ${LIMITS.recordingBytes / 2 ** 20} MB. Use a smaller file.`,
  );
}

export function formOf(fields: Record<string, string | File | undefined>): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.set(name, value);
  return form;
}

/** Faults of the file itself. Any other would only come again for the next file. */
const BAD_FILE = /file|audio|recording|picture|too_large/;

/** One bad file is reported and fails the command, but does not cost the results of the others. */
export async function forEachFile(
  paths: string[],
  work: (upload: File, path: string) => Promise<void>,
): Promise<void> {
  for (const path of paths) {
    try {
      await work(await readUpload(path), path);
    } catch (error) {
      if (!BAD_FILE.test(codeOf(error) ?? "")) throw error;
      log(asFault(error).message);
      process.exitCode = 1;
    }
  }
}
