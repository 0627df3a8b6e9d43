/** Writes docs/settings.md from the declared settings. */
import { writeFileSync } from "node:fs";
import type { Setting } from "../src/core/settings.ts";
import type { SettingControl, SettingGroup } from "../src/protocol/settings.ts";
import { DECLARED, envNames } from "../src/server/settings/declared.ts";

export const SETTINGS_PAGE = new URL("../docs/settings.md", import.meta.url);

const HEADINGS: Record<SettingGroup, string> = {
  general: "General",
  listening: "Listening",
  voice: "Voice",
  model: "Model",
  memory: "Memory",
};

const INTRODUCTION = `# Settings

<!-- Written by "npm run docs" from the declarations in src/. Edit those, and not this page. -->

The environment wins over \`.env\` in the data folder, which wins over what Settings stored. Settings shows a
value that is fixed by either, and refuses to change it. An empty value fixes nothing.

\`.env\` is UTF-8 text with one \`NAME=value\` a line, read at start-up. A \`#\` after a space starts a comment,
and a value in quotes may run over several lines. A bad value stops the start with its name and what was
expected. Unknown names, lines that set nothing, \`VAD_*\`, \`PRE_ROLL_MS\` and \`POST_ROLL_MS\` are ignored
with a notice.

In \`/api/config\` a setting's key is its name in lower case, unless the table gives another. The folders,
the token and the port are in [commands.md](commands.md#environment).`;

const code = (value: unknown) => `\`${value}\``;

function allowed(control: SettingControl): string {
  switch (control.kind) {
    case "toggle":
      return "`true`, `false`";
    case "number":
      return `${control.min} to ${control.max}`;
    case "choice":
      return control.options.map(({ value }) => code(value)).join(", ");
    default:
      return control.kind;
  }
}

function row(key: string, setting: Setting): string {
  const names = envNames(key, setting);
  const cells = [
    names.map(code).join(" or ") + (names.includes(key.toUpperCase()) ? "" : ` (key ${code(key)})`),
    allowed(setting.control),
    setting.default === "" ? "" : code(setting.default),
    `**${setting.label}.** ${setting.help}`,
  ];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

export function settingsPage(): string {
  const groups = Object.groupBy(Object.entries(DECLARED), ([, { group }]) => group);
  const sections = Object.entries(HEADINGS).map(([group, heading]) => {
    const rows = (groups[group as SettingGroup] ?? []).map(([key, setting]) => row(key, setting));
    return [`## ${heading}\n`, "| Name | Values | Default | Meaning |", "|---|---|---|---|", ...rows].join(
      "\n",
    );
  });
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}

if (import.meta.main) writeFileSync(SETTINGS_PAGE, settingsPage());
