import { z } from "zod";
import { BACKGROUND_TOKENS, type ChatModel, type ModelRequest } from "../core/chat-model.ts";
import type { Question } from "../core/thinker.ts";
import { estimateTokens } from "./history-window.ts";
import { prompt, quoteNotes } from "./prompt-files.ts";
import { createReplyFilter } from "./reply-filter/index.ts";

/** What the chat template and the notes' headings take. */
const FRAME_TOKENS = 96;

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
  const whole = notes.flatMap(({ lines }) => lines).join("");
  const charsAToken = whole.length / Math.max(1, estimateTokens(whole));
  const room = tokens - maxTokens - estimateTokens(system) - FRAME_TOKENS;
  const content = quoteNotes(notes, Math.floor(room * charsAToken));
  if (!content) return undefined;
  const { $schema: _, ...replySchema } = z.toJSONSchema(answer, {
    io: "input",
    // OpenAI's strict mode refuses an object that is open to other keys.
    override({ jsonSchema }) {
      if (jsonSchema.type === "object") jsonSchema.additionalProperties ??= false;
    },
  });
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
