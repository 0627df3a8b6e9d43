import { readLocomo } from "../recall/locomo.ts";
import { quality } from "../recall/quality.ts";
import { speed } from "../recall/speed.ts";
import { provideModels } from "../support/engines.ts";
import type { Part } from "../support/part.ts";

const USUAL_MESSAGES = 10_000;

export const recall: Part = async ({ messages }) => {
  await provideModels("minilm");
  const conversations = await readLocomo();
  if (messages) return [await speed(conversations, messages)];
  return [await quality(conversations), await speed(conversations, USUAL_MESSAGES)];
};
