import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import {
  APICallError,
  InvalidResponseDataError,
  type JSONSchema7,
  jsonSchema,
  Output,
  type ModelMessage as SdkMessage,
  streamText,
  tool,
} from "ai";
import type { ModelEvent, ModelMessage, ModelRequest } from "../../../core/chat-model.ts";
import { messageOf } from "../../../core/fault.ts";
import { brokeOff, notAnApi, ServerError } from "./faults.ts";

export interface Endpoint {
  root: string;
  key: string;
  model: string;
  fetch: typeof fetch;
}

function sdkMessage(message: ModelMessage): SdkMessage {
  if (message.role === "tool") {
    const { callId: toolCallId, name: toolName, content: value } = message;
    return {
      role: "tool",
      content: [{ type: "tool-result", toolCallId, toolName, output: { type: "text", value } }],
    };
  }
  const text = message.content ? [{ type: "text" as const, text: message.content }] : [];
  if (message.role === "user") {
    if (!message.picture) return { role: "user", content: message.content };
    const { bytes: data, mediaType } = message.picture;
    return { role: "user", content: [...text, { type: "file", data, mediaType }] };
  }
  const calls = (message.calls ?? []).map(({ id, name, args }) => ({
    type: "tool-call" as const,
    toolCallId: id,
    toolName: name,
    // Servers refuse a history in which arguments are not an object.
    input: typeof args === "object" && args !== null ? args : {},
  }));
  return { role: "assistant", content: [...text, ...calls] };
}

/** The SDK would take a web page, or a whole reply in one piece, for a stream with nothing in it. */
const streamsOnly =
  ({ root, fetch }: Endpoint): typeof globalThis.fetch =>
  async (url, init) => {
    const response = await fetch(url, init);
    const type = response.headers.get("content-type") ?? "";
    if (!response.ok || !/html|application\/json/.test(type)) return response;
    const body = await response.text();
    if (body.startsWith("data:")) return new Response(body);
    if (type.includes("html")) throw notAnApi(root);
    if (body.includes('"choices"')) throw new ServerError(undefined, "it does not stream its replies");
    throw /endpoint/i.test(body) ? notAnApi(root) : new ServerError(undefined, body);
  };

function noticingDone(response: Response, onDone: () => void): Response {
  if (!response.ok || !response.body) return response;
  let tail = "";
  const watch = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, controller) {
      tail = (tail + Buffer.from(bytes).toString("latin1")).slice(-64);
      if (/^data: ?\[DONE\]/m.test(tail)) onDone();
      controller.enqueue(bytes);
    },
  });
  return new Response(response.body.pipeThrough(watch), response);
}

function unwrap(error: unknown, root: string): unknown {
  if (InvalidResponseDataError.isInstance(error)) return brokeOff(root);
  if (APICallError.isInstance(error)) {
    const { statusCode = 0, responseBody = "" } = error;
    return statusCode >= 300 ? new ServerError(statusCode, responseBody) : error;
  }
  if (!(error instanceof Error)) return new ServerError(undefined, JSON.stringify(error));
  if (!error.name.startsWith("AI_")) return error;
  // A chunk that the SDK could not read is most often an error in a shape of the server's own.
  return new ServerError(undefined, "value" in error ? JSON.stringify(error.value) : messageOf(error));
}

/** One streamed completion. `onActivity` is called whenever the model has written something. */
export async function* complete(
  endpoint: Endpoint,
  request: ModelRequest,
  signal: AbortSignal,
  onActivity: () => void,
): AsyncGenerator<ModelEvent> {
  let closedProperly = false;
  const provider = createOpenAICompatible({
    name: "custom",
    baseURL: endpoint.root,
    apiKey: endpoint.key || undefined,
    fetch: async (url, init) =>
      noticingDone(await streamsOnly(endpoint)(url, init), () => {
        closedProperly = true;
      }),
    supportsStructuredOutputs: true,
  });
  const schemaOf = (schema: Record<string, unknown>) => jsonSchema(schema as JSONSchema7);
  const tools = request.tools.map(
    ({ name, description, parameters }) =>
      [name, tool({ description, inputSchema: schemaOf(parameters) })] as const,
  );
  const { fullStream } = streamText({
    model: provider.chatModel(endpoint.model),
    instructions: request.system || undefined,
    messages: request.messages.map(sdkMessage),
    tools: Object.fromEntries(tools),
    output: request.replySchema && Output.object({ schema: schemaOf(request.replySchema) }),
    maxOutputTokens: request.maxTokens,
    // A retry is seconds of silence in a conversation.
    maxRetries: 0,
    abortSignal: signal,
    // Errors arrive in the stream; by default they would also be printed, with the request.
    onError: () => {},
  });
  for await (const part of fullStream) {
    if (part.type.endsWith("-delta")) onActivity();
    // Some servers close with [DONE] and never give a reason for finishing.
    if (part.type === "error" && closedProperly && InvalidResponseDataError.isInstance(part.error)) continue;
    if (part.type === "finish" && part.rawFinishReason === "error") throw brokeOff(endpoint.root);
    if (part.type === "error") throw unwrap(part.error, endpoint.root);
    if (part.type === "text-delta" && part.text) yield { type: "text", text: part.text };
    if (part.type === "reasoning-delta" && part.text) yield { type: "reasoning", text: part.text };
    if (part.type === "tool-call") {
      yield { type: "tool_call", call: { id: part.toolCallId, name: part.toolName, args: part.input } };
    }
  }
  signal.throwIfAborted();
}
