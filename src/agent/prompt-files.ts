import { readFileSync } from "node:fs";
import type { Notes } from "../core/thinker.ts";

const templates = new Map<string, string>();

/** Fills `prompts/NAME.md` in one pass, so that braces in a value stay as they are. */
export function prompt(name: string, values: Record<string, string> = {}): string {
  const template =
    templates.get(name) ?? readFileSync(new URL(`../../prompts/${name}.md`, import.meta.url), "utf8").trim();
  templates.set(name, template);
  return template.replace(/\{\{(\w+)\}\}/g, (_, key: string) => values[key] ?? "");
}

/**
 * Each as one item of a list, so that outside text cannot pass for a part of the prompt. Quotation marks or
 * tags would do as well, but small models then put their own replies in them. Cut at `maxChars` in all.
 */
function quoteLines(lines: string[], maxChars: number): string {
  const quoted: string[] = [];
  let room = maxChars;
  for (const line of lines) {
    if (room <= 0) break;
    const kept = line.length > room ? `${line.slice(0, room).toWellFormed()}…` : line;
    quoted.push(`- ${kept.replace(/[\s\u0085]+/g, " ")}`);
    room -= line.length + "- \n".length;
  }
  return quoted.join("\n");
}

/** Each block that has any lines, under its heading. The earlier ones have first call on `maxChars`. */
export function quoteNotes(notes: Notes[], maxChars: number): string {
  let room = maxChars;
  return notes
    .flatMap(({ prompt: name, lines }) => {
      const quoted = quoteLines(lines, room);
      room -= quoted.length;
      return quoted ? prompt(name, { lines: quoted }) : [];
    })
    .join("\n\n");
}
