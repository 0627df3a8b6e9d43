export interface Picture {
  bytes: Uint8Array;
  mediaType: string;
}

export interface ToolCall {
  id: string;
  name: string;
  /** Parsed JSON, or the raw text when it would not parse. */
  args: unknown;
}

export type ModelMessage =
  | { role: "user"; content: string; picture?: Picture }
  | { role: "assistant"; content: string; calls?: ToolCall[] }
  | { role: "tool"; callId: string; name: string; content: string };

export interface ToolSchema {
  name: string;
  description: string;
  /** JSON Schema of an object. */
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  tools: ToolSchema[];
  maxTokens: number;
  /** JSON Schema that the reply must follow. */
  replySchema?: Record<string, unknown>;
  /** No part of the conversation, whose cached prompt it should leave alone. */
  background?: true;
}

/** The most context that a background request takes, its answer included. */
export const BACKGROUND_TOKENS = 2_048;

export type ModelEvent =
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  | { type: "tool_call"; call: ToolCall };

export interface ModelAbilities {
  /** `unknown` until a server has listed it or refused a picture. */
  vision: "yes" | "no" | "unknown";
  /** False for a model too small to choose tools well; it is then offered none. */
  tools: boolean;
  /** A request may cost money, so none is made on speculation. */
  paid: boolean;
  contextTokens: number;
}

/** Thrown before any event; `abilities()` then reports the lack, so the request can be built again. */
export const REFUSED_PICTURE = "model_refused_picture";
export const REFUSED_TOOLS = "model_refused_tools";

export interface ChatModel {
  abilities(): Promise<ModelAbilities>;
  /** Ends by throwing a Fault when the model fails or stalls, and the signal's reason when aborted. */
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent>;
  /** Loads the model and reads the request's prefix ahead of time. Does nothing where that cannot help. */
  warm(request: ModelRequest, signal: AbortSignal): Promise<void>;
}
