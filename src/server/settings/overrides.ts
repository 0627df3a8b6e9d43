import { join, resolve } from "node:path";
import { Fault } from "../../core/fault.ts";
import type { SettingSet } from "../../core/settings.ts";
import type { SettingDescription, SettingValue } from "../../protocol/settings.ts";
import type { Environment } from "../folders.ts";
import { envNames } from "./declared.ts";
import { type EnvFile, readEnvFile } from "./env-file.ts";

export interface Override {
  value: SettingValue;
  name: string;
  by: NonNullable<SettingDescription["fixed_by"]>;
}

export interface Overrides {
  fixed: Map<string, Override>;
  /** The environment, with the token and the model folder of `.env` where it has none of its own. */
  env: Environment;
  notices: string[];
}

/** They tune a listener that goes by loudness, and ours goes by what sounds like speech. */
const MEANINGLESS = /^(VAD_\w+|PRE_ROLL_MS|POST_ROLL_MS)$/;

/** Whatever is given and has no effect is named, so that a typing error is not silently lost. */
function noticesFor(declared: SettingSet, env: Environment, file: EnvFile, path: string): string[] {
  const known = new Set(Object.entries(declared).flatMap(([key, setting]) => envNames(key, setting)));
  known.add("TAGALONG_TOKEN").add("TAGALONG_MODELS");
  const meaningless = Object.keys({ ...env, ...file.values }).filter((name) => MEANINGLESS.test(name));
  const unknown = Object.keys(file.values).filter(
    (name) => file.values[name] && !known.has(name) && !MEANINGLESS.test(name),
  );
  const notice = (items: (string | number)[], words: (list: string) => string) =>
    items.length > 0 ? [words(items.join(", "))] : [];
  return [
    ...notice(
      meaningless,
      (list) =>
        `${list}: ignored, since this listener does not go by loudness. Use MIC_SENSITIVITY and PATIENCE.`,
    ),
    ...notice(
      unknown,
      (list) => `${list}: ignored, since ${path} can hold no such setting. Check the spelling.`,
    ),
    ...notice(
      file.strayLines,
      (list) => `Line ${list} of ${path}: ignored. Write each setting as NAME=value.`,
    ),
  ];
}

/** The values that the environment and the data folder's `.env` fix. An empty value fixes nothing. */
export async function readOverrides(
  declared: SettingSet,
  env: Environment,
  folder: string,
): Promise<Overrides> {
  const path = join(folder, ".env");
  const file = await readEnvFile(path);
  const sources = [
    { by: "environment", where: "the environment", values: env },
    { by: ".env", where: path, values: file.values },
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
  const { TAGALONG_TOKEN: token, TAGALONG_MODELS: models } = file.values;
  return {
    fixed,
    env: {
      ...env,
      TAGALONG_TOKEN: env.TAGALONG_TOKEN || token,
      TAGALONG_MODELS: env.TAGALONG_MODELS || (models && resolve(folder, models)),
    },
    notices: noticesFor(declared, env, file, path),
  };
}
