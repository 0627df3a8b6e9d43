import type { Reading, TextCursor } from "./text-cursor.ts";

const MAX_INLINE_LENGTH = 400;
const COMMANDS =
  /^(?:sudo|npm|npx|pip|git|cd|ls|rm|cp|mv|mkdir|chmod|curl|wget|apt|python3?|node|java|tagalong|ollama|give|tp|coc|spawn|summon|set\w*|add\w+) /;

/** A key, button or item name is worth saying; a command, path or expression is not. */
function isSayable(code: string): boolean {
  if (code.length <= 1) return true;
  if (/^(?:ctrl|alt|shift|cmd|win)\s?[+-]\s?[\w+ ]{1,20}$/i.test(code)) return true;
  const isWords = /^[\p{L}\p{N}][\p{L}\p{N}'’+% -]*$/u.test(code.replace(/(?<=\d)\.(?=\d)/g, ""));
  const hasCodeHabits = /\s-|^\p{Ll}+\p{Lu}\p{Ll}|^\p{Ll}\S* .*\d/u.test(code) || COMMANDS.test(code);
  return isWords && !hasCodeHabits && code.length <= 30 && code.split(" ").length <= 4;
}

const KEY_NAMES: Record<string, string> = { "~": "tilde", "/": "slash", "\\": "backslash" };

/** Takes a span in one or two backticks, and returns what should be said of it. */
export function* takeInlineCode(cursor: TextCursor): Reading<string> {
  const ticks = yield* cursor.run(/`/, 0, 2);
  cursor.skip(ticks.length);
  const code = yield* cursor.run(/[^`\n]/, 0, MAX_INLINE_LENGTH);
  const isLoneBacktick = code.startsWith(" ") && !code.endsWith(" ");
  if (isLoneBacktick || !(yield* cursor.sees(ticks, code.length))) return "";
  cursor.skip(code.length + ticks.length);
  return isSayable(code.trim()) ? (KEY_NAMES[code] ?? code.trim()) : "";
}

/** The length of a call such as `web_search(query="x")`; 0 for "boss(es)" or "Sword(+5)". */
export function* callLength(cursor: TextCursor): Reading<number> {
  const name = yield* cursor.run(/[\w.]/, 0, 80);
  if (!/^[a-z](?:[\w.]*\w)?$/i.test(name) || !(yield* cursor.sees("(", name.length))) return 0;
  const opening = yield* cursor.run(/[\w\s]/, name.length + 1, 60);
  const mark = yield* cursor.peek(name.length + 1 + opening.length);
  const hasCodeName = /_|^[a-z]+(?:[A-Z][a-z]|\.[a-z]{2})/.test(name);
  const hasArguments = /^\s*(?:[a-z_]\w* ?=|["'{])$/.test(opening + mark) && /^[a-z]/.test(name);
  if (!hasCodeName && !hasArguments) return 0;
  let length = name.length;
  let depth = 0;
  let quote = "";
  let lastMark = "";
  do {
    const character = yield* cursor.peek(length);
    // A call that never closes must not silence the prose after it.
    if (!character || (character === "\n" && /[\n\p{Lu}]/u.test(yield* cursor.peek(length + 1)))) break;
    length += character === "\\" && (yield* cursor.peek(length + 1)) ? 2 : character.length;
    if (quote) quote = character === quote ? "" : quote;
    else if (/["']/.test(character) && /[[{(,:=]/.test(lastMark)) quote = character;
    else if (character === "(") depth++;
    else if (character === ")") depth--;
    if (/\S/.test(character)) lastMark = character;
  } while (depth > 0);
  return length;
}

/** Takes JSON that was written with no fence around it; false if the bracket opens something else. */
export function* takeJson(cursor: TextCursor): Reading<boolean> {
  const opening = yield* cursor.run(/[[{\s]/, 0, 24);
  if (!opening.includes("{")) return false;
  const key = yield* cursor.run(/[\w"' -]/, opening.length, 60);
  if (!key || !(yield* cursor.sees(":", opening.length + key.length))) return false;
  let depth = 0;
  let inString = false;
  do {
    const character = yield* cursor.peek();
    // JSON that never closes must not silence the prose after it.
    if (!character || (character === "\n" && /[\n\p{Lu}]/u.test(yield* cursor.peek(1)))) break;
    cursor.skip(character === "\\" && (yield* cursor.peek(1)) ? 2 : 1);
    if (character === '"') inString = !inString;
    else if (!inString && /[[{]/.test(character)) depth++;
    else if (!inString && /[\]}]/.test(character)) depth--;
  } while (depth > 0);
  return true;
}
