export type ReplyPart =
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  /** A closing tag that nothing opened: all of the reply before it was reasoning. */
  | { type: "unopened_reasoning" }
  | { type: "cue"; name: string; args: Record<string, string> }
  | { type: "tool_call"; name: string; args: unknown };
