import { z } from "zod";
import type { SettingControl, SettingDescription, SettingValue } from "../protocol/settings.ts";

interface About extends Pick<SettingDescription, "group" | "label" | "help"> {
  /** Its names in the environment, the main one first. The default is its key in upper case. */
  env?: string[];
  shownWhen?: SettingDescription["shown_when"];
  level?: SettingDescription["level"];
}

/** The one declaration from which validation, the Settings view and the docs table all come. */
export interface Setting<Value extends SettingValue = SettingValue> extends About {
  schema: z.ZodType<Value>;
  default: Value;
  control: SettingControl;
}

export type SettingSet = Record<string, Setting>;
export type ValuesOf<Set extends SettingSet> = { readonly [Key in keyof Set]: Set[Key]["default"] };

/** An area's view of the settings. Read `current` at each use: it changes while the app runs. */
export interface Settings<Set extends SettingSet> {
  readonly current: ValuesOf<Set>;
  /** Throws a Fault for a bad value, or one that the environment has fixed. */
  update(patch: Partial<ValuesOf<Set>>): Promise<void>;
  onChange(listener: (changedKeys: string[]) => void): void;
}

export const toggle = (fallback: boolean, about: About): Setting<boolean> => ({
  ...about,
  default: fallback,
  schema: z.union([z.boolean(), z.stringbool()], "expected true or false"),
  control: { kind: "toggle" },
});

type Range = Omit<Extract<SettingControl, { kind: "number" }>, "kind">;

export function number(fallback: number, range: Range, about: About): Setting<number> {
  const kind = Number.isInteger(range.step) ? "a whole number" : "a number";
  const expected = `expected ${kind} from ${range.min} to ${range.max}`;
  const inRange = z.number(expected).min(range.min, expected).max(range.max, expected);
  const schema = z.preprocess(
    (value) => (typeof value === "string" && value.trim() ? Number(value) : value),
    Number.isInteger(range.step) ? inRange.int(expected) : inRange,
  );
  return { ...about, default: fallback, schema, control: { kind: "number", ...range } };
}

interface TextAbout extends About {
  multiline?: boolean;
  placeholder?: string;
  schema?: z.ZodType<string>;
}

export function text(
  fallback: string,
  { multiline = false, placeholder, ...about }: TextAbout,
): Setting<string> {
  const limit = multiline ? 20_000 : 1_000;
  const schema = z.string("expected text").trim().max(limit, `expected at most ${limit} characters`);
  return { schema, ...about, default: fallback, control: { kind: "text", multiline, placeholder } };
}

/** A server's address, without a trailing slash. Empty means not set. */
export const address = (fallback: string, about: TextAbout): Setting<string> =>
  text(fallback, {
    ...about,
    schema: z
      .string("expected an address")
      .trim()
      .refine(
        (value) => value === "" || /^https?:$/.test(URL.parse(value)?.protocol ?? ""),
        "expected an address that starts with http:// or https://",
      )
      // An address is shown and logged, so it must hold no secret.
      .refine(
        (value) => !/^\w+:\/\/[^/?#]*@/.test(value),
        "expected an address with no name or password in it",
      )
      .transform((value) => value.replace(/\/+$/, "")),
  });

/** Never sent back to a client. It travels in a header, so it holds nothing that a header cannot. */
export const secret = (about: About): Setting<string> => ({
  ...about,
  default: "",
  schema: z
    .string("expected text")
    .trim()
    .regex(/^[ -~]{0,4000}$/, "expected a key of plain letters, digits and signs, on one line"),
  control: { kind: "secret" },
});

export function choice<const Value extends string>(
  fallback: NoInfer<Value>,
  options: { value: Value; label: string; help?: string }[],
  about: About,
): Setting<Value> {
  const values = options.map((option) => option.value);
  const expected = `expected one of ${values.join(", ")}`;
  const schema = z.string(expected).trim().toLowerCase().pipe(z.enum(values, expected));
  return { ...about, default: fallback, schema, control: { kind: "choice", options } };
}
