import { resolve } from "node:path";
import envPaths from "env-paths";

export type Environment = Record<string, string | undefined>;

const usual = envPaths("tagalong", { suffix: "" });

export const dataFolder = (env: Environment): string => resolve(env.TAGALONG_DATA || usual.data);
export const modelsFolder = (env: Environment): string =>
  resolve(env.TAGALONG_MODELS || resolve(usual.cache, "models"));
