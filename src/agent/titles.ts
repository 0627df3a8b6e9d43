import { z } from "zod";
import type { ChatModel, ModelRequest } from "../core/chat-model.ts";
import { answerText } from "./thinker.ts";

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
  const title = titleIn(await answerText(model, { ...request, replySchema: z.toJSONSchema(Titled) }, signal));
  const usable =
    /^[^\n{}]*\p{L}[^\n{}]*$/u.test(title) && title.length <= 60 && title.split(" ").length <= MOST_WORDS;
  return usable ? title : undefined;
}
