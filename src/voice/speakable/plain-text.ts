import { addressLength, unixPathLength } from "./addresses.ts";
import { callLength, takeInlineCode, takeJson } from "./code.ts";
import { emoticonLength, INVISIBLE, isKaomoji, PICTOGRAPH } from "./emoticons.ts";
import { takeEntity, takeTag } from "./html.ts";
import { createIndentedCode } from "./indented-code.ts";
import { createListMarkers } from "./list-markers.ts";
import type { Pronunciations } from "./pronunciations.ts";
import { directionLikelihood, followsNounMarker, standsApart } from "./stage-directions.ts";
import type { Reading, TextCursor } from "./text-cursor.ts";

/** Receives each character to be said, with the stretch of shown text that it came from. */
export type PlainSink = (character: string, from: number, to: number) => void;

const MAX_SPAN_LENGTH = 300;
const WORD = /[\p{L}\p{N}]/u;
const BULLET = /[•‣⁃◦▪●]/;
const SPANS: Record<string, { closer: string; inside: RegExp }> = {
  "*": { closer: "*", inside: /[^*\n]/ },
  _: { closer: "_", inside: /[^_\n]/ },
  "(": { closer: ")", inside: /[^()\n]/ },
  "（": { closer: "）", inside: /[^（）\n]/ },
  "[": { closer: "]", inside: /[^[\]\n]/ },
};

/** Returns a parser that reads to the cursor's end, and passes on only what a person would read aloud. */
export function createPlainTextReader(cursor: TextCursor, pronunciations: Pronunciations, sink: PlainSink) {
  const lists = createListMarkers(cursor);
  const takeIndentedCode = createIndentedCode(cursor);
  /** The last visible character that was passed on; a newline at the start of a line. */
  let lastSaid = "\n";
  let openFence = "";
  let from = 0;

  function say(text: string): true {
    for (const character of text) {
      if (character !== " ") lastSaid = character;
      sink(character, from, cursor.position);
    }
    return true;
  }

  function replace(length: number, text = ""): true {
    cursor.skip(length);
    return say(text);
  }

  function* takeDirection(opener: string): Reading<boolean> {
    const kind = SPANS[opener.charAt(0)];
    if (!kind) return false;
    const span = yield* cursor.run(kind.inside, opener.length, MAX_SPAN_LENGTH);
    const closer = yield* cursor.peek(opener.length + span.length);
    const closed = closer === kind.closer;
    if (closed && opener === "(" && isKaomoji(span)) return replace(span.length + 2, " ");
    const isEmphasis = opener === "*" || opener === "_";
    const before = cursor.behind(8);
    const likelihood = directionLikelihood(span, isEmphasis);
    if (likelihood === "no" || (/[*_]/.test(opener) && followsNounMarker(before))) return false;
    if (!closed) {
      // Only a direction that the end of the line cut short; a stray mark must not silence a sentence.
      const cutShort = likelihood === "certain" && /^\n?$/.test(closer) && !/[.!?,]| \p{Lu}/u.test(span);
      return cutShort && replace(opener.length + span.length);
    }
    const closers = opener.length > 1 ? yield* cursor.run(/[*_]/, opener.length + span.length, 3) : closer;
    const length = opener.length + span.length + closers.length;
    const isBold = opener.length > 1;
    if (likelihood === "certain" && !isBold) return replace(length, " ");
    if (isBold && likelihood !== "certain") return false;
    const gap = yield* cursor.run(/[ \t]/, length, 8);
    const next = yield* cursor.peek(length + gap.length);
    return (
      standsApart(span, isBold ? "possible" : likelihood, { before, lastSaid, next }) && replace(length, " ")
    );
  }

  function* emphasis(mark: string): Reading<true> {
    const marks = yield* cursor.run(mark === "*" ? /\*/ : /_/, 0, 3);
    const before = cursor.behind(1);
    const after = yield* cursor.peek(marks.length);
    const isProduct = /\d/.test(before) ? /\d/.test(after) : before === " " && after === " ";
    if (marks === "*" && isProduct && /[\d%)]/.test(lastSaid)) return replace(1, " × ");
    if (mark === "_" && WORD.test(before) && WORD.test(after)) return replace(marks.length, " ");
    const opens = after === " " ? /^\s?$/.test(before) : /[\p{L}([]/u.test(after);
    if (opens && (yield* takeDirection(marks))) return true;
    return replace(marks.length);
  }

  /** The `(address "title")` or `[reference]` after a link's text. */
  function* skipLinkTarget(): Reading<void> {
    let depth = 0;
    do {
      const character = yield* cursor.peek();
      if (!character || character === "\n") return;
      if (/[([]/.test(character)) depth++;
      if (/[)\]]/.test(character)) depth--;
      cursor.skip(1);
    } while (depth > 0);
  }

  function* bracket(): Reading<true> {
    const before = cursor.behind(1);
    const span = yield* cursor.run(/[^[\]\n]/, 1, MAX_SPAN_LENGTH);
    const length = span.length + 2;
    if (!(yield* cursor.sees("]", length - 1))) return (yield* takeDirection("[")) || replace(1);
    const next = yield* cursor.peek(length);
    if (before === "!" && /[([]/.test(next)) {
      cursor.skip(length);
      yield* skipLinkTarget();
      return say(" ");
    }
    if (next === "(") return replace(1);
    const isFootnote = /^\^/.test(span) || (/^\d+$/.test(span) && /\S/.test(before) && lastSaid !== "\n");
    const isPlaceholder = /^(?:\.{3}|…|(?:image|picture|screenshot|photo)(?::.*)?)$/i.test(span);
    const isCheckbox = /^[ xX]$/.test(span) && /[-*+] $/.test(cursor.behind(2)) && lastSaid === "\n";
    if (isFootnote || isPlaceholder || isCheckbox) return replace(length);
    if (lastSaid === "\n" && (yield* cursor.sees(": http", length))) {
      yield* cursor.skipWhile(/[^\n]/);
      return true;
    }
    return (yield* takeDirection("[")) || replace(1, WORD.test(before) ? " " : "");
  }

  function* lineStart(character: string): Reading<boolean> {
    if (/[-*_=|:+#>]/.test(character)) {
      const marks = yield* cursor.run(/[-*_=|:+#> \t\r]/, 0, MAX_SPAN_LENGTH);
      if (/^\n?$/.test(yield* cursor.peek(marks.length))) return replace(marks.length);
      const marker = /^(?:[-*+][ \t]|#{1,6}[ \t]|##+|>+(?![_:])|\|)/.exec(marks)?.[0];
      if (marker === "* " && (yield* takeDirection("*"))) return true;
      if (marker) return replace(marker.length);
    }
    return /[\da-h]/.test(character) && (yield* lists.takeAtLineStart());
  }

  function* markup(character: string): Reading<boolean> {
    switch (character) {
      case "`":
      case "~": {
        const marks = yield* cursor.run(character === "`" ? /`/ : /~/, 0, 12);
        if (marks.length >= 3 && (character === "`" || lastSaid === "\n")) {
          openFence = marks;
          return replace(marks.length, "\n");
        }
        if (character === "`") return say(yield* takeInlineCode(cursor));
        return !/\d/.test(yield* cursor.peek(1)) && replace(marks.length);
      }
      case "*":
      case "_":
        return yield* emphasis(character);
      case "(":
      case "（":
        return yield* takeDirection(character);
      case "[":
        return (yield* takeJson(cursor)) ? say(" ") : yield* bracket();
      case "]":
        cursor.skip(1);
        if (yield* cursor.sees("(")) yield* skipLinkTarget();
        else if (yield* cursor.sees("[")) say(" ");
        return true;
      case "{":
        return (yield* takeJson(cursor)) ? say(" ") : replace(1);
      case "}":
      case "\\":
        return replace(1);
      case "!":
        // Straight after a word it is said at once, since the first chunk may be waiting for it.
        return !WORD.test(cursor.behind(1)) && (yield* cursor.sees("![")) && replace(1);
      case "|":
        if (yield* cursor.sees("||")) return replace(2);
        return replace(1, /^[\r\n]?$/.test(yield* cursor.peek(1)) ? "" : ", ");
      case "<":
      case "&": {
        const text = character === "<" ? yield* takeTag(cursor) : yield* takeEntity(cursor);
        return text !== undefined && say(text);
      }
      default:
        return false;
    }
  }

  function* unspokenWord(character: string): Reading<boolean> {
    const before = cursor.behind(2);
    if (/[a-z\d%]/i.test(character) && !/[a-z\d]$|\w[.@+%_-]$|[.@+%_-]{2}/i.test(before)) {
      if (before.endsWith(" ") && (yield* lists.takeInLine())) return say("\n");
      if (/\d/.test(character) && (yield* cursor.sees("\ufe0f\u20e3", 1))) return replace(3, " ");
      const length = (yield* callLength(cursor)) || (yield* addressLength(cursor));
      if (length) return replace(length, " ");
    } else if (
      /h/i.test(character) &&
      ((yield* cursor.sees("http://")) || (yield* cursor.sees("https://")))
    ) {
      return replace(yield* addressLength(cursor), " ");
    } else if (/[/~]/.test(character) && /^$|[\s("]$/.test(before)) {
      const length = yield* unixPathLength(cursor);
      if (length) return replace(length, " ");
    }
    return false;
  }

  function* step(character: string): Reading<unknown> {
    if (/^\n?$/.test(cursor.behind(1)) && (yield* takeIndentedCode())) return;
    if (/\s/.test(character)) return replace(1, character === "\n" ? "\n" : " ");
    if (lastSaid === "\n" && (yield* lineStart(character))) return;
    if (yield* unspokenWord(character)) return;
    const entry = yield* pronunciations.match(cursor);
    if (entry) return replace(entry.length, entry.standIn);
    const face = yield* emoticonLength(cursor);
    if (face) return replace(face, " ");
    if (yield* markup(character)) return;
    if (BULLET.test(character)) return replace(1, "\n");
    if (PICTOGRAPH.test(character)) return replace(character.length, /[™®©]/.test(character) ? "" : " ");
    // Joiners shape Persian and Indic words, but mean nothing between emoji.
    const joinsLetters =
      /\u200c|\u200d/.test(character) &&
      /[\p{L}\p{Mn}\p{Mc}]/u.test(lastSaid) &&
      cursor.behind(1) === lastSaid;
    return replace(character.length, INVISIBLE.test(character) && !joinsLetters ? "" : character);
  }

  return function* read(): Reading<void> {
    for (let character = yield* cursor.peek(); character; character = yield* cursor.peek()) {
      from = cursor.position;
      if (!openFence) yield* step(character);
      else if (yield* cursor.skipPast(openFence)) openFence = "";
    }
  };
}
