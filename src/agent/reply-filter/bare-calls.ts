import { MAX_CALL_LENGTH, takeBracketed } from "./bracketed.ts";
import {
  ARGUMENT_KEYS,
  callsIn,
  ENVELOPE_KEYS,
  NAME_KEYS,
  NAMESPACES,
  WRAPPER_KEYS,
  type WrittenCall,
  writtenCall,
} from "./call-shapes.ts";
import { parseLooseJson } from "./loose-json.ts";
import type { Reading, ReplyStream } from "./reply-stream.ts";

type Calls = Reading<WrittenCall[] | undefined>;

const MAX_PADDING = 40;
const OPENING_KEYS = [...NAME_KEYS, ...ARGUMENT_KEYS, ...WRAPPER_KEYS, ...ENVELOPE_KEYS];
const NAMED_TOOL = new RegExp(`\\b(?:${NAME_KEYS.join("|")})["']?\\s?:\\s?["']([\\w.-]+)`);

export const parseCallSource = (source: string): unknown =>
  source.length > MAX_CALL_LENGTH ? undefined : parseLooseJson(source);

/** Reads calls that no tag announces, so that only their shape and a tool's name tell them from prose. */
export function createBareCallReader(stream: ReplyStream, toolNames: readonly string[]) {
  const isTool = (name: string) => toolNames.some((tool) => tool.toLowerCase() === name.toLowerCase());
  const longestFirst = toolNames.filter(Boolean).toSorted((a, b) => b.length - a.length);
  const padding = () => stream.takeWhile(/\s/, MAX_PADDING);
  // Reading each level of nested data again would take quadratic time.
  let dataEnd = 0;
  // The backticks that close ordinary code must not be taken for the start of a quoted call.
  let inCodeBlock = false;
  let inCodeSpan = false;

  function* opensLikeCall(): Reading<boolean> {
    if (yield* stream.take("[")) yield* padding();
    if (!(yield* stream.take("{"))) return false;
    yield* padding();
    yield* stream.take('"', "'");
    const key = yield* stream.takeWhile(/\w/, MAX_PADDING);
    if (key !== "name") return OPENING_KEYS.includes(key) || isTool(key);
    yield* stream.takeWhile(/["':\s]/, MAX_PADDING);
    return /[a-z]/.test(yield* stream.peek()) || (yield* stream.seesAny(longestFirst));
  }

  function* json(): Calls {
    const start = stream.position;
    if (start < dataEnd || !(yield* opensLikeCall())) return undefined;
    stream.position = start;
    const source = yield* takeBracketed(stream);
    const value = parseCallSource(source);
    const calls = callsIn(value, isTool);
    if (calls.length > 0) return calls;
    const [only, ...others] = Object.entries(value ?? {});
    if (only && others.length === 0 && isTool(only[0])) return [writtenCall(...only)];
    const name = writtenCall(NAMED_TOOL.exec(source)?.[1] ?? "", {}).name;
    if (value === undefined && (isTool(name) || /["']arguments["']\s?:/.test(source))) return [];
    dataEnd = stream.position;
    return undefined;
  }

  /** Tells `recall(query="x")` from "recall(s)". */
  function* opensArguments(): Reading<boolean> {
    const opener = yield* stream.take("(", "{");
    if (!opener) return false;
    yield* padding();
    if (yield* stream.take('"', "'", "{", opener === "(" ? ")" : "}")) return true;
    if (/\d/.test(yield* stream.peek())) return opener === "(";
    const key = yield* stream.takeWhile(/\w/, MAX_PADDING);
    yield* stream.take(" ");
    return key !== "" && (yield* stream.take("=", ":")) !== undefined;
  }

  function* invocation(): Calls {
    yield* stream.take(...NAMESPACES);
    const name = yield* stream.take(...longestFirst);
    if (!name) return undefined;
    if (yield* stream.seesAny([" {", ": {", "\n{"])) yield* stream.takeWhile(/[:\s]/);
    const start = stream.position;
    if (!(yield* opensArguments())) return undefined;
    stream.position = start;
    const source = yield* takeBracketed(stream);
    const args = parseCallSource(/^\(\s*\{/.test(source) ? source.slice(1, -1) : source);
    if (yield* stream.sees(";")) yield* stream.next();
    return [writtenCall(name, args)];
  }

  /** A reply that is only a tool's name, as in `[stay_silent]`. A name with no underscore is also a word. */
  function* loneName(): Calls {
    yield* stream.takeWhile(/[[(<*`]/, MAX_PADDING);
    const name = yield* stream.take(...longestFirst.filter((tool) => tool.includes("_")));
    yield* stream.takeWhile(/[\])>*`/.\s]/, name ? MAX_PADDING : 0);
    return name && !(yield* stream.peek()) ? [writtenCall(name, {})] : undefined;
  }

  function* call(): Calls {
    return (yield* stream.attempt(json())) ?? (yield* stream.attempt(invocation()));
  }

  /** One or more calls and then `closer`, whose opener has been taken. */
  function* wrapped(closer: string, inner: () => Calls): Calls {
    yield* padding();
    const calls = yield* inner();
    if (!calls) return undefined;
    for (;;) {
      const end = stream.position;
      yield* stream.takeWhile(/[\s,;]/, MAX_PADDING);
      if (yield* stream.take(closer)) return calls;
      const more = yield* inner();
      if (!more) {
        stream.position = end;
        return calls;
      }
      for (const found of more) calls.push(found);
    }
  }

  function* printed(): Calls {
    return (yield* stream.take("print(")) ? yield* wrapped(")", call) : undefined;
  }

  function* listed(): Calls {
    return (yield* stream.take("[")) ? yield* wrapped("]", call) : undefined;
  }

  function* statement(): Calls {
    return (yield* call()) ?? (yield* stream.attempt(listed())) ?? (yield* stream.attempt(printed()));
  }

  function* quoted(): Calls {
    if (stream.previous === "`") return undefined;
    if (!(yield* stream.take("```"))) {
      yield* stream.next();
      const calls = inCodeSpan ? undefined : yield* wrapped("`", statement);
      inCodeSpan = !inCodeSpan && !calls;
      return calls;
    }
    if (inCodeBlock) {
      inCodeBlock = false;
      return undefined;
    }
    const start = stream.position;
    const label = yield* stream.takeWhile(/\w/, MAX_PADDING);
    if (isTool(label)) stream.position = start;
    const calls = yield* wrapped("```", statement);
    inCodeBlock = !calls;
    return calls;
  }

  return {
    isTool,
    *read(opensReply: boolean): Calls {
      const character = yield* stream.peek();
      const named = opensReply ? yield* stream.attempt(loneName()) : undefined;
      if (named) return named;
      if (character === "\n") inCodeSpan = false;
      if (character === "`") return yield* stream.attempt(quoted());
      if (character === "{" || character === "[") return yield* statement();
      const startsWord = /[a-z]/i.test(character) && !/\w/.test(stream.previous);
      return startsWord ? yield* stream.attempt(invocation()) : undefined;
    },
    statement,
  };
}

export type BareCallReader = ReturnType<typeof createBareCallReader>;
