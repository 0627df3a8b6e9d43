import type { Reading, ReplyStream } from "./reply-stream.ts";

const TAG_NAMES = [
  ...["think", "thinking", "reasoning", "thought", "thoughts"],
  ...["reflection", "scratchpad", "analysis", "inner_monologue"],
];

const OPENERS = [
  ...TAG_NAMES.map((name) => `<${name}>`),
  "[THINK]",
  "[THINKING]",
  "◁think▷",
  "<seed:think>",
  "<|begin_of_thought|>",
  "<|START_THINKING|>",
  "<|channel>thought",
];

/** Any of them ends any block: small models mix them up. */
export const REASONING_CLOSERS = [
  ...TAG_NAMES.flatMap((name) => [`</${name}>`, `</${name} >`]),
  "[/THINK]",
  "[/THINKING]",
  "◁/think▷",
  "</seed:think>",
  "<|end_of_thought|>",
  "<|END_THINKING|>",
  "<channel|>",
];

export const TAG_START = /[<[◁]/;

/** A closing tag in backticks is being talked about. */
export function* seesCloser(stream: ReplyStream): Reading<boolean> {
  return stream.previous !== "`" && (yield* stream.seesAny(REASONING_CLOSERS));
}

/** Takes the text in front of a closing tag; undefined if an opening tag or the reply's end comes first. */
export function* takeUnopenedReasoning(stream: ReplyStream): Reading<string | undefined> {
  let text = "";
  for (let character = yield* stream.peek(); character; character = yield* stream.peek()) {
    if (TAG_START.test(character)) {
      if (yield* seesCloser(stream)) return text;
      if (yield* stream.attempt(takeReasoningOpener(stream))) break;
    }
    text += yield* stream.next();
  }
  return undefined;
}

/** Takes the tag that opens a block of reasoning, and returns it. */
export function* takeReasoningOpener(stream: ReplyStream): Reading<string | undefined> {
  const plain = yield* stream.take(...OPENERS);
  if (plain) return plain;
  const opener = yield* stream.take(...TAG_NAMES.map((name) => `<${name} `));
  if (!opener) return undefined;
  const attributes = yield* stream.takeWhile(/[^<>\n]/, 200);
  const isTag = /^$|=/.test(attributes) && !attributes.endsWith("/") && (yield* stream.take(">"));
  return isTag ? `${opener.trim()}>` : undefined;
}

/** Hands on the reasoning as it arrives, and stops in front of one of `closers`. */
export function* streamReasoning(
  stream: ReplyStream,
  closers: readonly string[],
  emit: (text: string) => void,
): Reading<void> {
  // A block of another kind may sit inside; its closing tag must not end the outer one.
  let inner: string | undefined;
  for (;;) {
    const character = yield* stream.peek();
    if (!character) return;
    if (TAG_START.test(character)) {
      if (inner && (yield* stream.take(inner))) {
        inner = undefined;
        continue;
      }
      if (yield* stream.seesAny(closers)) return;
      const opener = yield* stream.take(...OPENERS);
      if (opener) {
        const closer = opener.replace(/^./, "$&/");
        if (closer !== closers[0]) inner = closer;
        continue;
      }
    }
    emit(yield* stream.next());
  }
}
