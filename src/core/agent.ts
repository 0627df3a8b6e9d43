import type { Message, ToolUse } from "../protocol/chats.ts";
import type { Picture } from "./chat-model.ts";
import type { Fault } from "./fault.ts";
import type { Stopwatch } from "./stopwatch.ts";
import type { ToolContext, ToolOutcome } from "./tool.ts";

export type PastMessage = Pick<Message, "role" | "content" | "tools" | "imageText">;

export interface TurnRequest extends ToolContext {
  picture?: Picture;
  history: PastMessage[];
  /** Until this resolves the turn is a draft, and no tool runs. */
  committed: Promise<void>;
  signal: AbortSignal;
  stopwatch: Stopwatch;
}

export type TurnEvent =
  /** The words were meant for us. Comes once, before any text or tool, and never in a silent turn. */
  | { type: "accepted" }
  | { type: "text"; text: string }
  /** Work has begun that may take a while, and no text comes until it ends. */
  | { type: "working"; tool?: string }
  | { type: "picture_read"; text: string }
  | ({ type: "tool_done"; use: ToolUse; fault?: Fault } & Pick<ToolOutcome, "directive" | "chime">);

export interface Agent {
  /** After an abort, a tool that had started is still reported before the signal's reason is thrown. */
  respond(request: TurnRequest): AsyncIterable<TurnEvent>;
  /** How these words would be handled: by the model, by a tool alone, or by one that lets a reply go on. */
  route(context: ToolContext): "model" | "tool" | "aside";
  /** Whether a reply may be started before the player is known to have finished. */
  mayDraft(): Promise<boolean>;
  /** Puts off background generation until the returned function is called. */
  reserve(): () => void;
}
