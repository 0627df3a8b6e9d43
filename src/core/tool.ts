import type { z } from "zod";
import type { Chime } from "../protocol/socket.ts";

export interface ToolContext {
  /** What the player said or typed in this turn, and nothing else. */
  words: string;
  /** The id of the player's message. */
  turnId: string;
  chatId: string | null;
  /** Picked up by an open microphone, so perhaps meant for someone else. */
  overheard: boolean;
  /** All of the last reply, even if it was cut off. */
  lastReply: string | undefined;
}

/** What a tool asks of whoever carries the conversation. */
export type Directive =
  { type: "volume"; volume: number } | { type: "stop_listening" } | { type: "stay_silent" };

export interface ToolOutcome {
  /** For the model. */
  result: string;
  /** For the player, when no model is there to put it in words. */
  say: string;
  directive?: Directive;
  chime?: Chime;
}

interface ToolBase<Args> {
  name: string;
  description: string;
  args: z.ZodType<Args>;
  /** False keeps it from the model; `match` still reaches it. The answer must seldom change: it is in the prefix. */
  offered?(): boolean;
  /** Recognises a plain phrase, so that the tool runs with no model. */
  match?(context: ToolContext): NoInfer<Args> | undefined;
  /** Said over a reply, it runs and lets the reply go on. */
  aside?: true;
  /** Whether the player's own words asked for this call. */
  askedFor?(args: Args, context: ToolContext): boolean | Promise<boolean>;
  run(args: Args, context: ToolContext): Promise<ToolOutcome>;
}

interface Guard<Args> extends Required<Pick<ToolBase<Args>, "askedFor">> {
  /** What to ask before a call that was not asked for. */
  question(args: Args, context: ToolContext): Promise<string>;
}

export type Tool<Args = Record<string, unknown>> = ToolBase<Args> &
  ({ effect: "read" | "write" } | ({ effect: "delete" | "send" } & Guard<Args>));

export const defineTool = <Args extends Record<string, unknown>>(tool: Tool<Args>): Tool =>
  tool as unknown as Tool;

export const plainOutcome = (say: string): ToolOutcome => ({ result: say, say });
