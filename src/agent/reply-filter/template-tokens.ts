import { CALL_CLOSERS } from "./bracketed.ts";
import { REASONING_CLOSERS } from "./reasoning.ts";
import type { Reading, ReplyStream } from "./reply-stream.ts";

const ROLE_OPENERS = ["<|im_start|>", "<start_of_turn>", "<|start_header_id|>", "<|turn>"];
const RESULT_TAGS = ["tool_response", "tool_result", "function_results"];
const STRAY = [
  ...REASONING_CLOSERS,
  ...CALL_CLOSERS,
  ...RESULT_TAGS.map((name) => `</${name}>`),
  ...["think/", "think /", "s", "/s", "bos", "eos", "pad", "unk", "end_of_turn", "turn|"].map(tag),
  ...["/function", "/invoke", "/parameter", "answer", "/answer", "response", "/response"].map(tag),
  "[INST]",
  "[/INST]",
  "[/TOOL_CALL]",
  "[/TOOL_CALLS]",
];

function tag(name: string): string {
  return `<${name}>`;
}

/** Takes a chat template's own token, a closing tag with no opening one, or an imagined tool result. */
export function* takeTemplateToken(stream: ReplyStream): Reading<true | undefined> {
  if (yield* stream.take(...STRAY)) return true;
  if (yield* stream.take(...ROLE_OPENERS)) {
    yield* stream.take("assistant", "model", "user", "system");
    return true;
  }
  const result = yield* stream.take(...RESULT_TAGS.map(tag));
  if (result) {
    yield* stream.takeUntil([result.replace("<", "</")]);
    return true;
  }
  if (!(yield* stream.take("<|", "<｜"))) return yield* takeCutOffTag(stream);
  const name = yield* stream.takeWhile(/[\w▁/:.-]/, 60);
  yield* stream.take("|", "｜");
  return name && ((yield* stream.take(">")) || !(yield* stream.peek())) ? true : undefined;
}

/** What is left of a tag when the reply runs out of tokens in the middle of it. */
function* takeCutOffTag(stream: ReplyStream): Reading<true | undefined> {
  if (!(yield* stream.take("<thi", "</thi", "<tool", "</tool", "<func", "<reas", "[TOOL", "[ACT")))
    return undefined;
  yield* stream.takeWhile(/\w/, 12);
  return (yield* stream.peek()) ? undefined : true;
}

export const HARMONY_ENDS = ["<|end|>", "<|call|>", "<|return|>", "<|start|>", "<|channel|>"];

export interface HarmonyHeader {
  isReasoning: boolean;
  /** The tool that the message is addressed to. */
  recipient: string | undefined;
}

/** `<|start|>assistant<|channel|>commentary to=functions.recall <|constrain|>json<|message|>` */
export function* takeHarmonyHeader(stream: ReplyStream): Reading<HarmonyHeader | undefined> {
  if (!(yield* stream.take("<|start|>", "<|channel|>"))) return undefined;
  let header = "";
  for (;;) {
    const field = yield* stream.take("assistant", "analysis", "commentary", "final", "json", "code", " ");
    if (field) header += field;
    else if (yield* stream.take("to=")) header += `to=${yield* stream.takeWhile(/[\w.-]/, 100)} `;
    else if (!(yield* stream.take("<|channel|>", "<|constrain|>"))) break;
  }
  yield* stream.take("<|message|>");
  return { isReasoning: header.includes("analysis"), recipient: /to=(\S+)/.exec(header)?.[1] };
}
