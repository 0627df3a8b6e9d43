export type ReplyPart =
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  | { type: "cue"; name: string; args: Record<string, string> }
  | { type: "tool_call"; name: string; args: unknown };
