import type { ChatHistoryItem, ChatModelFunctions, ChatModelResponse, GbnfJsonSchema } from "node-llama-cpp";
import type { ModelRequest, ToolSchema } from "../../../core/chat-model.ts";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** JSON Schema as node-llama-cpp reads it, which knows `oneOf` but not the `anyOf` that zod writes. */
export function grammarSchema(schema: Record<string, unknown>): GbnfJsonSchema {
  return JSON.parse(JSON.stringify(schema), (_, value: unknown) => {
    if (!isObject(value) || !Array.isArray(value.anyOf)) return value;
    const { anyOf, ...rest } = value;
    return { ...rest, oneOf: anyOf };
  });
}

export function functionsOf(tools: ToolSchema[]): ChatModelFunctions | undefined {
  if (tools.length === 0) return undefined;
  return Object.fromEntries(
    tools.map(({ name, description, parameters }) => [
      name,
      { description, params: grammarSchema(parameters) },
    ]),
  );
}

/** The request as a chat history that ends in the reply being written. A turn's tool calls are part of that reply. */
export function historyOf({ system, messages }: ModelRequest): ChatHistoryItem[] {
  const history: ChatHistoryItem[] = system ? [{ type: "system", text: system }] : [];
  function openReply(): ChatModelResponse {
    const last = history.at(-1);
    if (last?.type === "model") return last;
    const reply: ChatModelResponse = { type: "model", response: [] };
    history.push(reply);
    return reply;
  }
  for (const [at, message] of messages.entries()) {
    if (message.role === "user") history.push({ type: "user", text: message.content });
    if (message.role !== "assistant") continue;
    const { response } = openReply();
    const follows = typeof response.at(-1) === "string";
    if (message.content) response.push(follows ? `\n\n${message.content}` : message.content);
    for (const [index, { id, name, args }] of (message.calls ?? []).entries()) {
      const result = messages
        .slice(at)
        .find((other) => other.role === "tool" && other.callId === id)?.content;
      response.push({ type: "functionCall", name, params: args, result, startsNewChunk: index === 0 });
    }
  }
  // Left open, a finished reply would be continued instead of followed.
  if (messages.at(-1)?.role === "assistant") history.push({ type: "model", response: [] });
  else openReply();
  return history;
}

/** A copy with `change` applied to every string in it. */
export const mapText = <Value>(value: Value, change: (text: string) => string): Value =>
  JSON.parse(JSON.stringify(value), (_, part: unknown) => (typeof part === "string" ? change(part) : part));
