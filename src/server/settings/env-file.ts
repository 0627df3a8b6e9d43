import { readFile } from "node:fs/promises";
import { parseEnv } from "node:util";
import { codeOf, Fault, messageOf } from "../../core/fault.ts";
import type { Environment } from "../folders.ts";

export interface EnvFile {
  /** By upper-case name. */
  values: Environment;
  /** The numbers of lines that are no comment and set nothing. */
  strayLines: number[];
}

const unreadable = (path: string, advice: string) => new Fault("input", "bad_env_file", `${path} ${advice}`);

/** A name and its value, which in quotes may run over several lines. */
const ASSIGNMENT = /^[ \t]*(?:export +)?\w+[ \t]*=[ \t]*(?:"[^"]*"|'[^']*'|`[^`]*`)?.*$/gm;

/** Node would cut "Fox#1234" at the sign. As in a shell, only a sign after a space starts a comment here. */
const quoteHashes = (assignment: string) =>
  assignment.replace(/^([^=]*=[ \t]*)([^\s"'`#][^`#]*(?<!\s)#[^`]*?)(?:\s+#.*|\s*)$/, "$1`$2`");

/** A missing file is an empty one. */
export async function readEnvFile(path: string): Promise<EnvFile> {
  const bytes = await readFile(path).catch((error) => {
    if (codeOf(error) === "ENOENT") return new Uint8Array();
    throw unreadable(path, `could not be read (${messageOf(error)}). Mend it or remove it.`);
  });
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll(/\r\n?/g, "\n");
  } catch {
    throw unreadable(path, "is not UTF-8 text. Save it again with the UTF-8 encoding.");
  }
  const entries = Object.entries(parseEnv(text.replace(ASSIGNMENT, quoteHashes))).filter(([name]) =>
    /^\w+$/.test(name),
  );
  const leftOver = text.replace(ASSIGNMENT, (assignment) => assignment.replace(/./g, "")).split("\n");
  return {
    values: Object.fromEntries(entries.map(([name, value]) => [name.toUpperCase(), value])),
    strayLines: leftOver.flatMap((line, index) => (/^\s*(#|$)/.test(line) ? [] : index + 1)),
  };
}
