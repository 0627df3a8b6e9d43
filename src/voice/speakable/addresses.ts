import { wordSet } from "./english-words.ts";
import type { Reading, TextCursor } from "./text-cursor.ts";

const SCHEME = /^(?:https?|ftps?|file|steam|wss?|discord|nxm|[a-z])$/i;
const ENDINGS =
  wordSet(`com org net edu gov mil biz io gg tv xyz co uk fr ru jp eu ly ca au nz nl ch cn kr tw hk
  sg br mx ar cl pl cz sk hu ro ua fi dk pt gr tr ie za vn ph cc fm gl ws gd sh`);
/** Also words or names. With a capital they start a sentence whose space was forgotten: "left.It is". */
const WORDLIKE_ENDINGS =
  wordSet(`me us it in is to be at no id de es se ai li la im wiki dev app info test pro
  game games online site store shop blog tech cloud club live link page news guide tools zone world space
  website fun top community forum social stream network moe`);
const ADDRESS_CHARACTER = /[^\s<>"`|\u2013\u2014\u201c\u201d\u3000-\u303f\uff00-\uffef]/u;
const MAX_HOST_LENGTH = 254;

function isDomainName(host: string): boolean {
  const labels = host.split(".");
  const ending = labels.at(-1) ?? "";
  if (labels.length < 2 || labels.includes("")) return false;
  if (/^www\./i.test(host) || ENDINGS.has(ending.toLowerCase())) return true;
  const hasSubdomain = labels.length > 2 && labels.slice(0, -1).every((label) => label.length > 2);
  const isUnmistakable = hasSubdomain || host === host.toUpperCase();
  return WORDLIKE_ENDINGS.has(isUnmistakable ? ending.toLowerCase() : ending);
}

/** The length of the web address, mail address or file path that starts at this word; 0 if none does. */
export function* addressLength(cursor: TextCursor): Reading<number> {
  const head = yield* cursor.run(/[\w.@+%-]/, 0, MAX_HOST_LENGTH);
  const host = head.replace(/[.@+%_-]{1,9}$/, "");
  const next = yield* cursor.peek(head.length);

  if (/^[\w.+%-]+@[\w-]+\.\w/.test(host)) return host.length;
  const hasScheme =
    next === ":" &&
    (head === "mailto" ||
      (head === "localhost" && /\d/.test(yield* cursor.peek(head.length + 1))) ||
      (SCHEME.test(head) && /[/\\]/.test(yield* cursor.peek(head.length + 1))));
  const hasPath = (next === "/" && /\w\.[a-z]{2,}$/.test(head)) || (next === "\\" && /^%\w+%$/.test(head));
  const isDomain = isDomainName(host);
  const isIp = /^(?:\d{1,3}\.){3}\d{1,3}$/.test(host);
  if (hasScheme || hasPath) return yield* extent(cursor);
  if (!isDomain && !isIp) return 0;
  return host === head && /[/:?#]/.test(next) ? yield* extent(cursor) : host.length;
}

/** The length of a path such as `~/.config/game` or `/usr/share`; 0 for "and/or" or "/help". */
export function* unixPathLength(cursor: TextCursor): Reading<number> {
  const start = yield* cursor.run(/[\w.~/-]/, 0, MAX_HOST_LENGTH);
  return /^(?:~\/|\/[a-z.][\w.-]*\/)[\w.]/i.test(start) ? yield* extent(cursor) : 0;
}

/** Up to the next space, less the sentence's own punctuation and any bracket that it did not open. */
function* extent(cursor: TextCursor): Reading<number> {
  let length = 0;
  let depth = 0;
  for (let offset = 0; ; ) {
    const character = yield* cursor.peek(offset);
    if (!ADDRESS_CHARACTER.test(character)) {
      const folder = character === " " ? yield* cursor.run(/[\w ()]/, offset, 24) : "";
      // Windows folders have spaces in their names: "C:\Program Files (x86)\Steam".
      const goesOn =
        /^(?: [A-Z(][\w()]*)+$/.test(folder) && (yield* cursor.sees("\\", offset + folder.length));
      if (!goesOn) return length;
    }
    if (/[([]/.test(character)) depth++;
    if (/[)\]]/.test(character) && --depth < 0) return length;
    offset += character.length;
    if (!/[.,;:!?'’*_]/.test(character)) length = offset;
  }
}
