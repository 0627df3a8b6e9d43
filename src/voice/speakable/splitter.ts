import { boundaryAt } from "./boundaries.ts";
import { bestPause, lastWordStart, PAUSE } from "./phrases.ts";

/** How soon a chunk is wanted. Lengths are in words. */
export interface Pace {
  /** A clause this long is a chunk by itself. */
  clauseWords: number;
  /** At this length, the best pause so far is taken. */
  patienceWords: number;
  eager: boolean;
}

/** Bounds the work per character, and the size of a chunk that has no words to cut between. */
const MAX_CHUNK_LENGTH = 400;
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u;
const SOUTH_EAST_ASIAN = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const SAYABLE = /[\p{L}\p{N}\p{Co}]/u;

/** A word counts when the space after it arrives. */
const wordsIn = (character: string): number =>
  character === " " ? 1 : IDEOGRAPH.test(character) ? 0.5 : SOUTH_EAST_ASIAN.test(character) ? 0.2 : 0;

export function countWords(text: string): number {
  let words = 1;
  for (const character of text) words += wordsIn(character);
  return words;
}

/** Gathers plain text one character at a time, and hands it on in pieces as soon as each is certain. */
export function createSplitter(pace: () => Pace, emit: (text: string, end: number) => void) {
  let text = "";
  /** For each unit of `text`, where it came from in the shown text. */
  let sources: { from: number; to: number }[] = [];
  let wholeWords = 0;
  let scanned = 0;
  let lastClause = 0;

  function cut(at: number, end?: number): void {
    const piece = text.slice(0, at).trim();
    // Ending at the following space takes in any markup that closes after the last word.
    const covered = end ?? (text[at] === " " ? sources[at]?.from : sources[at - 1]?.to) ?? 0;
    const restStart = text[at] === " " ? at + 1 : at;
    text = text.slice(restStart);
    sources = sources.slice(restStart);
    wholeWords = countWords(text) - 1;
    scanned = 0;
    lastClause = 0;
    if (SAYABLE.test(piece)) emit(piece, covered);
  }

  /** False while a mark is waiting for the text after it. */
  function scan(ended: boolean): boolean {
    while (scanned < text.length) {
      const { eager, clauseWords } = pace();
      const boundary = boundaryAt(text, scanned, eager, ended);
      if (boundary === "undecided") return false;
      scanned++;
      if (!boundary) continue;
      const words = countWords(text.slice(0, boundary.at));
      if (boundary.kind === "sentence" || words >= clauseWords) cut(boundary.at);
      else if (words >= 4) lastClause = boundary.at;
    }
    return true;
  }

  function overdueCut(character: string): number | undefined {
    const { patienceWords } = pace();
    const overdue = wholeWords - patienceWords;
    if (overdue < 0 || wordsIn(character) === 0) return undefined;
    if (lastClause) return lastClause;
    if (character !== " ") return overdue >= patienceWords ? lastWordStart(text) : undefined;
    return bestPause(
      text,
      overdue >= 4 ? PAUSE.anywhere : overdue >= 1 ? PAUSE.beforeNounOrVerb : PAUSE.beforePreposition,
    );
  }

  function finish(end: number): void {
    scan(true);
    cut(text.length, end);
  }

  return {
    add(character: string, from: number, to: number): void {
      if (character === "\n") {
        finish(from);
        return;
      }
      if (character === " " && (!text || text.endsWith(" "))) return;
      text += character;
      for (let unit = 0; unit < character.length; unit++) sources.push({ from, to });
      wholeWords += wordsIn(character);
      const at = scan(false) ? overdueCut(character) : undefined;
      if (at) cut(at);
      else if (text.length >= MAX_CHUNK_LENGTH) {
        const space = text.lastIndexOf(" ");
        cut(space > MAX_CHUNK_LENGTH / 2 ? space : text.length);
      }
    },
    finish,
  };
}
