import { parseLooseJson } from "./loose-json.ts";

/** A call as it was written: the tool may not exist, and `args` is undefined when they are broken. */
export interface WrittenCall {
  name: string;
  args: unknown;
}

export const NAME_KEYS = ["name", "tool", "tool_name", "function", "function_name", "action"];
export const ARGUMENT_KEYS = ["arguments", "parameters", "args", "params", "input", "action_input"];
export const WRAPPER_KEYS = ["tool_calls", "tool_call", "function_call", "function"];
export const ENVELOPE_KEYS = ["type", "id"];
export const NAMESPACES = ["functions.", "default_api.", "tools."];

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function writtenCall(name: string, args: unknown): WrittenCall {
  const namespace = NAMESPACES.find((prefix) => name.startsWith(prefix)) ?? "";
  const parsed = typeof args === "string" ? parseLooseJson(args.trim() || "{}") : args;
  return { name: name.slice(namespace.length), args: isRecord(parsed) ? parsed : undefined };
}

/** The calls in a parsed JSON value, in any of the envelopes that model families use. */
export function callsIn(value: unknown, isTool: (name: string) => boolean): WrittenCall[] {
  if (Array.isArray(value)) return value.flatMap((item) => callsIn(item, isTool));
  if (!isRecord(value)) return [];

  const nameKey = NAME_KEYS.find((key) => typeof value[key] === "string");
  if (!nameKey) return WRAPPER_KEYS.flatMap((key) => callsIn(value[key], isTool));

  const name = String(value[nameKey]);
  const argumentKey = ARGUMENT_KEYS.find((key) => key in value);
  const loose = Object.entries(value).filter(([key]) => key !== nameKey && !ENVELOPE_KEYS.includes(key));
  const call = writtenCall(name, argumentKey ? (value[argumentKey] ?? {}) : Object.fromEntries(loose));
  // A description marks a tool's schema being recited, which must not run it.
  if (isTool(call.name)) return ["description" in value && argumentKey ? { ...call, args: undefined } : call];
  const madeUpTool = argumentKey === "arguments" || (argumentKey && /^[a-z]+_[a-z_]+$/.test(name));
  return madeUpTool ? [call] : [];
}

const PARAMETER =
  /<parameter(?:=| name=)["']?([\w-]{1,64})["']?>|<arg_key>\s?([\w-]{1,64})\s?<\/arg_key>\s{0,8}<arg_value>/gi;

/** `<parameter=key>value</parameter>` and its relatives, whose values carry no type. */
export function taggedArguments(body: string): unknown {
  const openings = [...body.matchAll(PARAMETER)];
  if (openings.length === 0) return body;
  return Object.fromEntries(
    openings.map((opening, index) => {
      const raw = body.slice(opening.index + opening[0].length, openings[index + 1]?.index);
      const text = (raw.split(/<\/(?:parameter|arg_value)>/i, 1)[0] ?? "").trim();
      return [opening[1] ?? opening[2], typedValue(text)];
    }),
  );
}

/** Text in a tag carries no type, so it is taken for what it looks like. */
export function typedValue(text: string): unknown {
  const typed = /^(?:[[{]|(?:-?(?:0|[1-9]\d{0,14})(?:\.\d+)?|true|false)$)/i.test(text);
  return typed ? (parseLooseJson(text) ?? text) : text;
}
