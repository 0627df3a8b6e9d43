import { z } from "zod";
import type { ChatModel, ModelRequest } from "../core/chat-model.ts";
import { createReplyFilter } from "./reply-filter/index.ts";

const Titled = z.object({ title: z.string().max(60) });
const MOST_WORDS = 8;

/** Undefined when the model's answer is no usable title. Servers that ignore the schema answer in plain words. */
export async function askForTitle(
  model: ChatModel,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<string | undefined> {
  const filter = createReplyFilter([]);
  const parts = [];
  for await (const event of model.stream({ ...request, replySchema: z.toJSONSchema(Titled) }, signal)) {
    if (event.type === "text") parts.push(...filter.push(event.text));
  }
  const answer = [...parts, ...filter.end()].map((part) => (part.type === "text" ? part.text : "")).join("");
  const title = (/"title"\s*:\s*"([^"]*)"/.exec(answer)?.[1] ?? answer).replace(/^[\s"'*#]+|[\s"'*.]+$/g, "");
  const usable =
    /^[^\n{}]*\p{L}[^\n{}]*$/u.test(title) && title.length <= 60 && title.split(" ").length <= MOST_WORDS;
  return usable ? title : undefined;
}
