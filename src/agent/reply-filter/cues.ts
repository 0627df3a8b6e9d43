import type { ReplyPart } from "./reply-part.ts";
import type { Reading, ReplyStream } from "./reply-stream.ts";

const MAX_CUE_LENGTH = 300;

/** `[A:name|value]` and `[ACTION:name|key=value]`. Values with no key become `value`, `value2`, ... */
export function* readCue(stream: ReplyStream): Reading<ReplyPart[] | undefined> {
  yield* stream.take("[");
  const doubled = yield* stream.take("[");
  yield* stream.take(" ");
  if (!(yield* stream.take("ACTION:", "ACTION :", "A:"))) return undefined;
  const start = stream.position;
  const body = yield* stream.takeWhile(/[^[\]\n]/, MAX_CUE_LENGTH);
  if (!(yield* stream.take("]"))) {
    // The bracket was forgotten or cut off: lose the cue, but not the sentence after it.
    stream.position = start;
    yield* stream.take(" ");
    yield* stream.takeWhile(/[^\s[]/, MAX_CUE_LENGTH);
    return [];
  }
  if (doubled) yield* stream.take("]");

  const [name, ...fields] = body.split("|").map((field) => field.trim());
  // "[A: attack, B: block]" is a legend of buttons.
  if (/, \w+:/.test(name ?? "")) return undefined;
  let unnamed = 0;
  const args = fields.filter(Boolean).map((field): [string, string] => {
    const equals = field.indexOf("=");
    if (equals > 0) return [field.slice(0, equals).trim(), unquote(field.slice(equals + 1).trim())];
    return [++unnamed === 1 ? "value" : `value${unnamed}`, unquote(field)];
  });
  return name ? [{ type: "cue", name: name.toLowerCase(), args: Object.fromEntries(args) }] : [];
}

const unquote = (value: string): string => value.replace(/^(["'])(.*)\1$/, "$2");
