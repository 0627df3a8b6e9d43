import { z } from "zod";
import type { ChatModel, ModelRequest } from "../core/chat-model.ts";
import { createReplyFilter } from "./reply-filter/index.ts";

const Titled = z.object({ title: z.string().max(60) });
const MOST_WORDS = 8;

/** Only a valid JSON string fits, so parsing it cannot fail. */
const TITLE_FIELD = /"title"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")/u;

function titleIn(answer: string): string {
  const field = TITLE_FIELD.exec(answer)?.[1];
  if (field) return String(JSON.parse(field)).replace(/^\s+|[\s.]+$/g, "");
  return answer.replace(/^[\s"'*#]*(?:title:[\s"'*]*)?|[\s"'*.]+$/gi, "");
}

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
  const title = titleIn(answer);
  const usable =
    /^[^\n{}]*\p{L}[^\n{}]*$/u.test(title) && title.length <= 60 && title.split(" ").length <= MOST_WORDS;
  return usable ? title : undefined;
}
