import { join, resolve } from "node:path";
import envPaths from "env-paths";

export const TEST_CACHE = envPaths("tagalong-tests", { suffix: "" }).cache;
export const TEST_MODELS = process.env.TAGALONG_TEST_MODELS ?? join(TEST_CACHE, "models");
export const TEST_DATA = resolve(process.env.TAGALONG_TEST_DATA ?? "../shared/data");
