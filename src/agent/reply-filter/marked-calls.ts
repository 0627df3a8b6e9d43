import { type BareCallReader, parseCallSource } from "./bare-calls.ts";
import { CALL_CLOSERS, MAX_CALL_LENGTH, takeBracketed } from "./bracketed.ts";
import { callsIn, taggedArguments, type WrittenCall, writtenCall } from "./call-shapes.ts";
import type { Reading, ReplyStream } from "./reply-stream.ts";

const CALL_OPENERS = [
  "<tool_call>",
  "<tool_calls>",
  "<function_call>",
  "<function_calls>",
  "<toolcall>",
  "<tool_use>",
  "<tool>",
  "[TOOL_REQUEST]",
  "[TOOL_CALLS]",
  "[TOOL_CALL]",
  "<|python_tag|>",
  "<|tool_call|>",
  "<|tool_call>",
  "<|tool_call_start|>",
  "<|tool_call_begin|>",
  "<｜tool▁call▁begin｜>",
];
const FUNCTION_OPENERS = ["<function=", "<function name=", "<invoke name="];
const FUNCTION_CLOSERS = ["</function>", "</invoke>"];
const BEFORE_ARGUMENTS = ["[ARGS]", "<|tool_call_argument_begin|>", "<｜tool▁sep｜>", "```json"];
const BOUNDARIES = [...CALL_CLOSERS, ...CALL_OPENERS];
const MAX_NAME_LENGTH = 100;

/** Reads calls that a tag announces. Whatever is inside the tag is never shown, call or not. */
export function* readMarkedCalls(
  stream: ReplyStream,
  bare: BareCallReader,
): Reading<WrittenCall[] | undefined> {
  if (yield* stream.seesAny(FUNCTION_OPENERS)) {
    const call = yield* functionTag(stream);
    yield* stream.take(...FUNCTION_CLOSERS);
    yield* stream.takeWhile(/\s/);
    return [call];
  }
  if (!(yield* stream.take(...CALL_OPENERS))) return undefined;
  yield* stream.takeWhile(/\s/);
  if (yield* stream.seesAny([...FUNCTION_OPENERS, ...BOUNDARIES])) return [];

  const fenced = yield* stream.take("```json", "```");
  yield* stream.takeWhile(/\s/);
  const calls = yield* body(stream, bare);
  const leftovers = yield* stream.takeWhile(/[\s,;\]})]/);
  yield* stream.take("[END_TOOL_REQUEST]");
  if (fenced || (yield* stream.sees("```\n<")) || (yield* stream.sees("```<"))) {
    yield* stream.take("```");
    yield* stream.takeWhile(/\s/);
  }

  // With no closing tag the reply may simply go on; anything else is the rest of a broken call.
  const complete = calls.length > 0 && calls.every((call) => call.args !== undefined);
  const next = yield* stream.peek();
  const moreKeys = next === '"' && leftovers.includes(",");
  if (moreKeys || !(complete || /[\p{Lu}\p{Lo}]/u.test(next))) yield* stream.takeUntil(BOUNDARIES);
  return calls;
}

function* body(stream: ReplyStream, bare: BareCallReader): Reading<WrittenCall[]> {
  const calls = yield* bare.statement();
  if (calls) return calls;
  if (yield* stream.seesAny(["{", "["])) {
    return callsIn(parseCallSource(yield* takeBracketed(stream)), bare.isTool);
  }

  yield* stream.take("call:", "function<｜tool▁sep｜>");
  const name = yield* stream.takeWhile(/[\w.-]/, MAX_NAME_LENGTH);
  yield* stream.takeWhile(/[\s:\d]/);
  yield* stream.take(...BEFORE_ARGUMENTS);
  yield* stream.takeWhile(/\s/);
  if (yield* stream.seesAny(["{", "("])) {
    const source = yield* takeBracketed(stream);
    return [writtenCall(name, parseCallSource(source.replaceAll('<|"|>', '"')))];
  }
  return [taggedCall(name, yield* stream.takeUntil(BOUNDARIES))];
}

function* functionTag(stream: ReplyStream): Reading<WrittenCall> {
  yield* stream.take(...FUNCTION_OPENERS);
  const name = (yield* stream.takeWhile(/[\w."'-]/, MAX_NAME_LENGTH)).replace(/["']/g, "");
  yield* stream.take(">");
  yield* stream.takeWhile(/\s/);
  if (yield* stream.sees("{")) return writtenCall(name, parseCallSource(yield* takeBracketed(stream)));
  const source = yield* stream.takeUntil([...FUNCTION_CLOSERS, ...FUNCTION_OPENERS, ...BOUNDARIES]);
  const cutOff = !(yield* stream.peek()) && !/<\/parameter>$/i.test(source.trimEnd());
  return cutOff ? { name, args: undefined } : taggedCall(name, source);
}

const taggedCall = (name: string, source: string): WrittenCall =>
  writtenCall(name, source.length > MAX_CALL_LENGTH ? undefined : taggedArguments(source));
