import { wordSet } from "./english-words.ts";
import type { Reading, TextCursor } from "./text-cursor.ts";

const BLOCKS = wordSet("br p div li ul ol tr table hr h1 h2 h3 h4 h5 h6 blockquote details summary");
const INLINE = wordSet("b i u s a em strong span kbd mark small sub sup del ins font");
const UNSPOKEN_CONTENT = wordSet("script style pre svg code");
const KEYS = /^(?:[A-Z\d]|F\d\d?|[A-Z][a-z]+(?:[ +-][A-Z]\w*)*|ESC|TAB|SPACE|ENTER|esc|tab|space|enter)$/;
const MAX_TAG_LENGTH = 2000;

/** Takes a tag or comment, and returns what stands in its place; undefined for a plain "<". */
export function* takeTag(cursor: TextCursor): Reading<string | undefined> {
  if (yield* cursor.sees("<!--")) {
    yield* cursor.skipPast("-->");
    return " ";
  }
  if (!/[a-z/!?]/i.test(yield* cursor.peek(1))) return undefined;
  const inside = yield* cursor.run(/[^<>\n]/, 1, MAX_TAG_LENGTH);
  const closed = yield* cursor.sees(">", inside.length + 1);
  const [, slash, tagName = "", rest = ""] = /^(\/?)([\w:!?-]*)(.*)$/s.exec(inside) ?? [];
  const name = tagName.toLowerCase();
  const hasAttributes = /^\s.*=/.test(rest);
  // "a<b and c>d" is arithmetic, while a tag that was cut off is still a tag.
  const isComparison = /\w/.test(cursor.behind(1)) && /^\s+\w/.test(rest) && !hasAttributes;
  if (closed ? isComparison : !hasAttributes || (yield* cursor.peek(inside.length + 1))) return undefined;

  cursor.skip(inside.length + (closed ? 2 : 1));
  if (UNSPOKEN_CONTENT.has(name) && !slash && !rest.endsWith("/")) yield* cursor.skipPast(`</${name}>`);
  if (BLOCKS.has(name)) return "\n";
  if (INLINE.has(name) && !/^[ASU]$/.test(inside)) return "";
  return KEYS.test(inside) ? ` ${inside} ` : " ";
}

const ENTITIES = new Map(
  Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", rsquo: "’", mdash: "—", ndash: "–" }),
);

/** Takes an entity such as `&amp;`, and returns its character; undefined for a plain "&". */
export function* takeEntity(cursor: TextCursor): Reading<string | undefined> {
  const name = yield* cursor.run(/[#\w]/, 1, 10);
  if (name.length < 2 || !(yield* cursor.sees(";", name.length + 1))) return undefined;
  cursor.skip(name.length + 2);
  const code = Number(name.replace(/^#/, "0"));
  return ENTITIES.get(name) ?? (code > 32 && code < 0x2100 ? String.fromCodePoint(code) : " ");
}
