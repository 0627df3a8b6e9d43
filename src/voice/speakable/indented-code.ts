import type { Reading, TextCursor } from "./text-cursor.ts";

const CODE_INDENT = 4;
const MAX_INDENT = 80;
const MAX_SAMPLE_LENGTH = 200;
const LIST_MARKER = /^(?:[-*+•‣⁃◦▪●]|\**(?:\d{1,3}|[a-h])[.)]\**)$/;
const CODE_MARKS = /[={}]|\w\(\S*[^s]\)|\w\(\)|\w_\w|;\s*$/;

/** Takes lines of code that are set off by indentation. It follows lists, whose lines are indented too. */
export function createIndentedCode(cursor: TextCursor) {
  /** Where the text of the open list item starts; 0 outside a list. */
  let itemIndent = 0;
  let inCode = false;

  function* markerLength(ahead: number): Reading<number> {
    const start = yield* cursor.run(/[-*+•‣⁃◦▪●\d]/, ahead, 5);
    const label = start || (yield* cursor.run(/[a-h]/, ahead, 1));
    const marker = label && label + (yield* cursor.run(/[.)*]/, ahead + label.length, 3));
    return LIST_MARKER.test(marker) && (yield* cursor.sees(" ", ahead + marker.length)) ? marker.length : 0;
  }

  function* opensCode(ahead: number): Reading<boolean> {
    // Markdown wants a blank line first, but models also go straight on after a colon.
    const setOff = itemIndent ? /\n\s*\n$/ : /(?:^|[:\n]\s*\n)$/;
    if (setOff.test(cursor.behind(12))) return true;
    return CODE_MARKS.test(yield* cursor.run(/[^\n]/, ahead, MAX_SAMPLE_LENGTH));
  }

  /** To be called at the start of every line. */
  return function* takeLine(): Reading<boolean> {
    const indent = yield* cursor.run(/[ \t]/, 0, MAX_INDENT);
    if (/^[\r\n]?$/.test(yield* cursor.peek(indent.length))) return false;
    const width = indent.replaceAll("\t", " ".repeat(CODE_INDENT)).length;
    const isDeep = width >= itemIndent + CODE_INDENT;
    if (!(inCode && isDeep)) {
      const marker = yield* markerLength(indent.length);
      inCode = !marker && isDeep && (yield* opensCode(indent.length));
      if (marker) itemIndent = width + marker + 1;
      else if (width === 0) itemIndent = 0;
    }
    if (inCode) yield* cursor.skipWhile(/[^\n]/);
    return inCode;
  };
}
