import { type BareCallReader, parseCallSource } from "./bare-calls.ts";
import { takeBracketed } from "./bracketed.ts";
import { taggedArguments, typedValue, type WrittenCall, writtenCall } from "./call-shapes.ts";
import type { Reading, ReplyStream } from "./reply-stream.ts";

type Calls = Reading<WrittenCall[] | undefined>;

const MAX_NAME_LENGTH = 100;
const MAX_PADDING = 40;
const MAX_BODY_LENGTH = 2_000;
const ATTRIBUTE = /(?<![\w-])([\w-]{1,64}) ?= ?(?:"([^"]*)"|'([^']*)'|([^\s"'/]+))/g;
const ELEMENT = /<([\w-]{1,64})>([^<]*)<\/\1>/g;

const fieldsIn = (source: string, pattern: RegExp): Record<string, unknown> =>
  Object.fromEntries(
    [...source.matchAll(pattern)].map(([, key, ...values]) => [key, typedValue(values.join("").trim())]),
  );

/** `<set_volume percent="44"/>`, or the arguments between `<set_volume>` and `</set_volume>`. */
export function* readToolTag(stream: ReplyStream, toolNames: readonly string[]): Calls {
  if (!(yield* stream.take("<"))) return undefined;
  const isCloser = yield* stream.take("/");
  const name = yield* stream.take(...toolNames.toSorted((a, b) => b.length - a.length));
  if (!name || !/[\s/>]/.test(yield* stream.peek())) return undefined;
  let inside = "";
  do {
    inside += yield* stream.takeWhile(/[^<>"]/, MAX_BODY_LENGTH);
    if (yield* stream.take('"'))
      inside += `"${yield* stream.takeWhile(/[^"]/, MAX_BODY_LENGTH)}${yield* stream.next()}`;
  } while (inside.length < MAX_BODY_LENGTH && /[^<>]/.test(yield* stream.peek()));
  // "<remember to dodge>" is prose.
  if (!/^[\s/]*$|=/.test(inside)) return undefined;
  if (!(yield* stream.take(">"))) return (yield* stream.peek()) ? undefined : [];
  if (isCloser) return [];

  const attributes = fieldsIn(inside, ATTRIBUTE);
  if (inside.endsWith("/")) return [writtenCall(name, attributes)];
  yield* stream.takeWhile(/\s/, MAX_PADDING);
  if (yield* stream.sees("{")) {
    const call = writtenCall(name, parseCallSource(yield* takeBracketed(stream)));
    yield* stream.attempt(takeCloser(stream, name));
    return [call];
  }
  const body = yield* stream.attempt(takeBody(stream, `</${name}>`));
  if (!body) return [writtenCall(name, attributes)];
  const elements = fieldsIn(body, ELEMENT);
  const hasElements = Object.keys(elements).length > 0;
  return [writtenCall(name, hasElements ? { ...attributes, ...elements } : taggedArguments(body))];
}

function* takeCloser(stream: ReplyStream, name: string): Reading<string | undefined> {
  yield* stream.takeWhile(/\s/, MAX_PADDING);
  return yield* stream.take(`</${name}>`);
}

/** Undefined when the tag is never closed, so that what follows it is the reply. */
function* takeBody(stream: ReplyStream, closer: string): Reading<string | undefined> {
  let body = "";
  while (body.length < MAX_BODY_LENGTH && (yield* stream.peek())) {
    if (yield* stream.take(closer)) return body;
    if (yield* stream.sees(closer.replace("/", ""))) break;
    body += yield* stream.next();
  }
  return undefined;
}

/** `functools[{...}]`, and `Action: name` with `Action Input: {...}` and any `Thought:` line before them. */
export function* readLabelledCalls(stream: ReplyStream, bare: BareCallReader): Calls {
  if (yield* stream.take("functools")) {
    yield* stream.take(" ");
    return (yield* stream.sees("[")) ? yield* bare.statement() : undefined;
  }
  if (yield* takeLabel(stream, "Thought")) {
    yield* stream.takeWhile(/[^\n]/, MAX_BODY_LENGTH);
    yield* stream.takeWhile(/\s/, MAX_PADDING);
  }
  if (!(yield* takeLabel(stream, "Action"))) return undefined;
  const start = stream.position;
  const name = (yield* stream.takeWhile(/[\w.`-]/, MAX_NAME_LENGTH)).replaceAll("`", "");
  const gap = yield* stream.takeWhile(/\s/, MAX_PADDING);
  if (!(yield* takeLabel(stream, "Action Input"))) {
    // A name with no underscore is also a word: "Action: remember".
    const standsAlone = gap.includes("\n") || !(yield* stream.peek());
    if (standsAlone && name.includes("_") && bare.isTool(name)) return [writtenCall(name, {})];
    stream.position = start;
    return yield* bare.statement();
  }
  const fenced = yield* stream.take("```json", "```");
  if (fenced || (yield* stream.sees("\n{"))) yield* stream.takeWhile(/\s/, MAX_PADDING);
  const source = (yield* stream.sees("{"))
    ? yield* takeBracketed(stream)
    : `(${(yield* stream.takeWhile(/[^\n]/, MAX_BODY_LENGTH)).trim().replace(/^(?:none|null)$/i, "")})`;
  if (fenced) {
    yield* stream.takeWhile(/\s/, MAX_PADDING);
    yield* stream.take("```");
  }
  return [writtenCall(name, parseCallSource(source))];
}

function* takeLabel(stream: ReplyStream, label: string): Reading<boolean> {
  if (!(yield* stream.take(`${label}:`))) return false;
  yield* stream.takeWhile(/[ \t]/, MAX_PADDING);
  return true;
}
