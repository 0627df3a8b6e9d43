import { z } from "zod";
import type { ChatModel, ModelRequest } from "../core/chat-model.ts";
import type { Question } from "../core/thinker.ts";
import { estimateTokens } from "./history-window.ts";
import { prompt, quoteNotes } from "./prompt-files.ts";
import { createReplyFilter } from "./reply-filter/index.ts";

/** The embedded model's context for background work. Larger ones gain nothing from more. */
const BACKGROUND_TOKENS = 2_048;
const CHARS_A_TOKEN = 3;

/** The model's whole answer, less any reasoning. */
export async function answerText(
  model: ChatModel,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<string> {
  const filter = createReplyFilter([]);
  const parts = [];
  for await (const event of model.stream(request, signal)) {
    if (event.type === "text") parts.push(...filter.push(event.text));
  }
  return [...parts, ...filter.end()].map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** Servers that ignore the schema wrap their JSON in a fence or a sentence. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}

export async function askInBackground<Answer>(
  model: ChatModel,
  { task, notes, answer, maxTokens }: Question<Answer>,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const system = prompt(task);
  const tokens = Math.min(BACKGROUND_TOKENS, (await model.abilities()).contextTokens);
  const content = quoteNotes(notes, (tokens - maxTokens - estimateTokens(system)) * CHARS_A_TOKEN);
  const { $schema: _, ...replySchema } = z.toJSONSchema(answer, { io: "input" });
  const request: ModelRequest = {
    system,
    messages: [{ role: "user", content }],
    tools: [],
    maxTokens,
    replySchema,
    background: true,
  };
  return answer.safeParse(jsonIn(await answerText(model, request, signal))).data;
}
