import type { ReplyPart } from "./reply-part.ts";
import type { Reading, ReplyStream } from "./reply-stream.ts";

const MAX_CUE_LENGTH = 300;
const LABELS = `a action emotion emote gesture mood feeling expression face animation anim motion pose
  reaction tone sfx cue`
  .split(/\s+/)
  .flatMap((label) => [`${label}:`, `${label} :`, ...(label === "a" ? [] : [`${label}=`])]);
const MOODS = `happy sad angry excited surprised neutral calm curious confused worried scared afraid nervous
  joy joyful sadness anger fear surprise disgust disgusted cheerful playful thoughtful thinking serious smug
  shy proud bored tired sleepy relaxed relieved amused annoyed frustrated embarrassed shocked concerned
  confident determined friendly sarcastic sympathetic encouraging enthusiastic disappointed impressed`
  .split(/\s+/)
  .map((mood) => `${mood}]`);

/** `[happy]`, whose bracket has been taken. "Pick [Sarcastic]" names a line of dialogue. */
function* readMood(stream: ReplyStream): Reading<ReplyPart[] | undefined> {
  if (/\p{L} \[$/u.test(stream.behind(3)) && /\p{Lu}/u.test(yield* stream.peek())) return undefined;
  const mood = yield* stream.take(...MOODS);
  if (!mood || (yield* stream.sees("(http"))) return undefined;
  yield* stream.take("]");
  return [{ type: "cue", name: mood.slice(0, -1), args: {} }];
}

/** `[A:name|value]`, `[emotion:name|key=value]` and so on. Values with no key become `value`, `value2`, ... */
export function* readCue(stream: ReplyStream): Reading<ReplyPart[] | undefined> {
  yield* stream.take("[");
  const doubled = yield* stream.take("[");
  yield* stream.take(" ");
  if (!(yield* stream.take(...LABELS))) return yield* readMood(stream);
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
