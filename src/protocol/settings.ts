import { z } from "zod";

export const SettingGroup = z.enum(["general", "listening", "voice", "model", "memory"]);
export type SettingGroup = z.infer<typeof SettingGroup>;

export const SettingValue = z.union([z.string(), z.number(), z.boolean()]);
export type SettingValue = z.infer<typeof SettingValue>;

export const SettingControl = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("toggle") }),
  z.object({
    kind: z.literal("number"),
    min: z.number(),
    max: z.number(),
    step: z.number(),
    /** Absent for a plain number box. `percent` shows 0 to 1 as 0% to 100%. */
    slider: z.enum(["percent", "times", "ms", "seconds"]).optional(),
  }),
  z.object({ kind: z.literal("text"), multiline: z.boolean(), placeholder: z.string().optional() }),
  z.object({ kind: z.literal("secret") }),
  z.object({
    kind: z.literal("choice"),
    options: z.array(z.object({ value: z.string(), label: z.string(), help: z.string().optional() })),
  }),
]);
export type SettingControl = z.infer<typeof SettingControl>;

export const SettingDescription = z.object({
  key: z.string(),
  env: z.string(),
  group: SettingGroup,
  label: z.string(),
  help: z.string(),
  control: SettingControl,
  default: SettingValue,
  /** For a secret, whether one is stored. */
  value: SettingValue,
  fixed_by: z.enum(["environment", ".env"]).nullable(),
  /** Matters only while another setting has one of these values. */
  shown_when: z.object({ key: z.string(), values: z.array(SettingValue) }).optional(),
  /** `advanced` is folded away; `internal` is set by the app itself and not listed. */
  level: z.enum(["basic", "advanced", "internal"]),
});
export type SettingDescription = z.infer<typeof SettingDescription>;

export const SettingsPage = z.object({ settings: z.array(SettingDescription), notices: z.array(z.string()) });
export type SettingsPage = z.infer<typeof SettingsPage>;

/** Flat. Each secret is null, with a boolean `<name>_set` beside it. */
export const Config = z.record(z.string(), SettingValue.nullable()).meta({ id: "Config" });
export type Config = z.infer<typeof Config>;

export const Instructions = z.object({ instructions: z.string(), content: z.string() });
