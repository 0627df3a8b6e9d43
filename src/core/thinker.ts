import type { z } from "zod";
import type { PastMessage } from "./agent.ts";

/** Outside text for a prompt: `lines` are quoted as data into the `{{lines}}` of `prompts/PROMPT.md`. */
export interface Notes {
  prompt: string;
  lines: string[];
}

export interface Question<Answer> {
  /** The file in `prompts/` that sets the task. */
  task: string;
  /** Most important first: what does not fit the model's context is cut from the end. */
  notes: Notes[];
  answer: z.ZodType<Answer>;
  maxTokens: number;
}

/** The language model, for work that is no reply. */
export interface Thinker {
  /** Undefined when the answer is empty or does not fit the schema. Throws when the model fails or is aborted. */
  ask<Answer>(question: Question<Answer>, signal: AbortSignal): Promise<Answer | undefined>;
  /**
   * Runs the job once nobody has talked for `idleMs`, in place of a waiting one of the same key. Speech aborts
   * it, and it is run again later. Nothing runs in a command that has no server.
   */
  whenIdle(key: string, idleMs: number, job: (signal: AbortSignal) => Promise<void>): void;
  /** How many of a chat's oldest messages no longer fit in the prompt. */
  overflow(history: PastMessage[], chatId: string): Promise<number>;
}
