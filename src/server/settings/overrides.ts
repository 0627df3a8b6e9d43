import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { codeOf, Fault, messageOf } from "../../core/fault.ts";
import type { SettingSet } from "../../core/settings.ts";
import type { SettingDescription, SettingValue } from "../../protocol/settings.ts";
import type { Environment } from "../folders.ts";
import { envNames } from "./declared.ts";

export interface Override {
  value: SettingValue;
  name: string;
  by: NonNullable<SettingDescription["fixed_by"]>;
}

export interface Overrides {
  fixed: Map<string, Override>;
  notices: string[];
}

/** They tune a listener that goes by loudness, and ours goes by what sounds like speech. */
const MEANINGLESS = /^(VAD_\w+|PRE_ROLL_MS|POST_ROLL_MS)$/;

async function readEnvFile(path: string): Promise<Environment> {
  const bytes = await readFile(path).catch((error) => {
    if (codeOf(error) === "ENOENT") return new Uint8Array();
    throw new Fault(
      "input",
      "bad_env_file",
      `${path} could not be read (${messageOf(error)}). Mend it or remove it.`,
    );
  });
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Fault(
      "input",
      "bad_env_file",
      `${path} is not UTF-8 text. Save it again with the UTF-8 encoding.`,
    );
  }
  const entries = Object.entries(parseEnv(text.replaceAll(/\r\n?/g, "\n")));
  return Object.fromEntries(entries.map(([name, value]) => [name.toUpperCase(), value]));
}

/** The values that the environment and the data folder's `.env` fix. An empty value fixes nothing. */
export async function readOverrides(
  declared: SettingSet,
  env: Environment,
  folder: string,
): Promise<Overrides> {
  const path = join(folder, ".env");
  const sources = [
    { by: "environment", where: "the environment", values: env },
    { by: ".env", where: path, values: await readEnvFile(path) },
  ] as const;
  const fixed = new Map<string, Override>();
  for (const [key, setting] of Object.entries(declared)) {
    const given = sources.flatMap((source) =>
      envNames(key, setting).map((name) => ({ ...source, name, raw: source.values[name]?.trim() })),
    );
    const first = given.find(({ raw }) => raw);
    if (!first) continue;
    const parsed = setting.schema.safeParse(first.raw);
    if (!parsed.success) {
      const shown = setting.control.kind === "secret" ? "" : `=${JSON.stringify(first.raw?.slice(0, 80))}`;
      throw new Fault(
        "input",
        "bad_setting",
        `${first.name}${shown} in ${first.where} is not valid: ${parsed.error.issues[0]?.message}.`,
      );
    }
    fixed.set(key, { value: parsed.data, name: first.name, by: first.by });
  }
  const ignored = [...new Set(sources.flatMap(({ values }) => Object.keys(values)))].filter((name) =>
    MEANINGLESS.test(name),
  );
  const notice = `${ignored.join(", ")}: ignored, since this listener does not go by loudness. Use MIC_SENSITIVITY and PATIENCE.`;
  return { fixed, notices: ignored.length > 0 ? [notice] : [] };
}
