import { languageSettings } from "../../adapters/language/settings.ts";
import { modelSettings } from "../../adapters/models/settings.ts";
import { speechSettings } from "../../adapters/speech/settings.ts";
import { agentSettings } from "../../agent/settings.ts";
import { type Setting, type SettingSet, toggle } from "../../core/settings.ts";
import { memorySettings } from "../../memory/settings.ts";
import { voiceSettings } from "../../voice/settings.ts";
import { FEATURES } from "../features.ts";

const builtIn = {
  ...languageSettings,
  ...speechSettings,
  ...voiceSettings,
  ...modelSettings,
  ...agentSettings,
  ...memorySettings,
  onboarded: toggle(false, {
    group: "general",
    label: "First-run guide finished",
    help: "Off shows the guide again.",
    env: ["TAGALONG_ONBOARDED"],
    level: "internal",
  }),
};

export type BuiltInSettings = typeof builtIn;

export const DECLARED: BuiltInSettings & SettingSet = Object.assign(
  {},
  builtIn,
  ...FEATURES.map(({ settings }) => settings),
);

export const envNames = (key: string, { env }: Setting): string[] => env ?? [key.toUpperCase()];
