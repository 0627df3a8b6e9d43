const OPENING =
  /^(?:(?:hey|hi|ok|okay|oh|um|uh|so|and|also|now|just|please|pip|buddy|(?:can|could|would|will) you)\b[\s,.!]*)+/i;
const CLOSING = /(?:[\s,]+(?:please|thanks|thank you|pip|buddy|for me))*[\s.!?…]*$/i;

/** A request without its courtesies: "Hey, could you speak up, please?" gives "speak up". */
export const bareRequest = (words: string): string =>
  words.replaceAll("’", "'").replace(/\s+/g, " ").trim().replace(OPENING, "").replace(CLOSING, "");

/** Lower-case words without punctuation, for comparing what was said. */
export const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** A pattern for any of these alternatives, among which a line break counts as a bar. */
export const oneOf = (alternatives: string): string => `(?:${alternatives.trim().replace(/\s*\n\s*/g, "|")})`;
