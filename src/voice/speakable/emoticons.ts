import type { Reading, TextCursor } from "./text-cursor.ts";

/** Emoji with their modifiers, dingbats, box drawing, and characters that have no sound at all. */
export const PICTOGRAPH =
  /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\p{Co}\p{Cs}\u2500-\u27bf\u2b00-\u2bff\ufe35-\ufe44\ufffd]/u;
export const INVISIBLE = /[\p{Variation_Selector}\p{Cc}\p{Cf}\p{Me}]/u;

const FACES = [
  ...[":", ";", ":-", ";-", ":'", ">:", "="].flatMap((eyes) => [...")(DP"].map((mouth) => eyes + mouth)),
  ...String.raw`:3 :O :/ :-/ :| :* :] <3 </3 ^^ ^_^ ^.^ ^-^ -_- >_< >.< ;_; T_T o_O o.O 0_0 xD uwu owo
    \o/ o7 ¯\_(ツ)_/¯`.split(/\s+/),
];
const FACES_BY_START = Map.groupBy(FACES, (face) => face.charAt(0).toLowerCase());

/** The length of the emoticon or `:shortcode:` at the cursor; 0 if there is none. */
export function* emoticonLength(cursor: TextCursor): Reading<number> {
  const first = (yield* cursor.peek()).toLowerCase();
  const faces = FACES_BY_START.get(first);
  if (!faces) return 0;
  const attached = /[\p{L}\p{N}]/u.test(cursor.behind(1));
  if (first === ":" && !attached) {
    const name = yield* cursor.run(/[a-z\d_+-]/, 1, 40);
    if (/^(?:[a-z].|[+-]1|100)/.test(name) && (yield* cursor.sees(":", name.length + 1)))
      return name.length + 2;
  }
  for (const face of faces) {
    if ((attached && !/^[:;]-?\)$/.test(face)) || !(yield* cursor.sees(face))) continue;
    const last = face.slice(-1);
    let length = face.length;
    while (last !== "/" && (yield* cursor.sees(last, length)) && length < 12) length++;
    if (/[\p{L}\p{N}/%]/u.test(yield* cursor.peek(length))) continue;
    // "<3 seconds" is a comparison.
    if (face === "<3" && /^ (?:sec|min|hour|hit|turn|HP)/.test(yield* cursor.run(/[ \w]/, length, 5)))
      continue;
    return length;
  }
  return 0;
}

/** A face in brackets, such as (╯°□°) or (^_^), has no word in it. */
export const isKaomoji = (span: string): boolean =>
  /[_^°´`•・ωツ▽∀◕‿≧≦ಠ□]/u.test(span) && !/[\p{L}\p{N}]{2}|\d/u.test(span);
