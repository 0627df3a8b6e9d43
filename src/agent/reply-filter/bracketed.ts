import type { Reading, ReplyStream } from "./reply-stream.ts";

/** Far above any real call; longer ones count as broken. */
export const MAX_CALL_LENGTH = 64_000;

export const CALL_CLOSERS = [
  "</tool_call>",
  "</tool_calls>",
  "</function_call>",
  "</function_calls>",
  "</toolcall>",
  "</tool_use>",
  "</tool>",
  "<|tool_call_end|>",
  "<|/tool_call|>",
  "<tool_call|>",
  "<｜tool▁call▁end｜>",
  "<|eom_id|>",
  "<|eot_id|>",
  "<|im_end|>",
  "<|call|>",
];

/**
 * Takes a bracket and everything up to its partner. When there is none, it stops where a broken call
 * most likely ends: at a closing tag or fence, or at a line of prose.
 */
export function* takeBracketed(stream: ReplyStream): Reading<string> {
  let source = "";
  let depth = 0;
  let quote = "";
  let lastMark = "";
  do {
    const character = yield* stream.peek();
    if (!character || (character === "<" && (yield* stream.seesAny(CALL_CLOSERS)))) break;
    if (character === "`" && !quote && (yield* stream.sees("```"))) break;
    if (character === "\n" && !quote && /\p{Lu}/u.test(yield* stream.peek(1))) break;
    source += yield* stream.next();
    if (quote) {
      if (character === "\\") source += yield* stream.next();
      else if (character === quote) quote = "";
    } else if (/["']/.test(character) && /[[{(,:=]/.test(lastMark)) quote = character;
    else if ("[{(".includes(character)) depth++;
    else if ("]})".includes(character)) depth--;
    if (/\S/.test(character)) lastMark = character;
  } while (depth > 0);
  return source;
}
