import { detectLanguage } from "./language.ts";
import { createPlainTextReader } from "./plain-text.ts";
import { createPronunciations } from "./pronunciations.ts";
import { expandShorthand } from "./shorthand.ts";
import { countWords, createSplitter, type Pace } from "./splitter.ts";
import { TextCursor } from "./text-cursor.ts";

export { pronunciationProblem } from "./pronunciations.ts";
export { countWords, detectLanguage };

export interface SpeechChunk {
  /** What the synthesizer gets. It always has a letter or a digit. */
  speech: string;
  /** How far into all the text pushed so far this chunk reaches, in UTF-16 units. */
  end: number;
}

export interface SpeechOptions {
  /** The player's list, one `written = spoken` a line. */
  pronunciations: string;
}

export interface Chunker {
  push(text: string): SpeechChunk[];
  /** Gives out whatever is pending. Pushing may go on afterwards. */
  flush(): SpeechChunk[];
}

/** The player hears nothing until this chunk is written and synthesised. */
const FIRST: Pace = { clauseWords: 1, patienceWords: 6, eager: true };
/** Whole sentences sound best; only very long ones are divided. */
const SENTENCES: Pace = { clauseWords: 22, patienceWords: 32, eager: false };
/** The second chunk has only as long as the first takes to play. */
const secondPace = (firstWords: number): Pace => ({
  clauseWords: Math.min(firstWords, 3),
  patienceWords: Math.min(6 + firstWords, 12),
  eager: true,
});

/** A reply's language is settled once this much of it has been seen. */
const LANGUAGE_SAMPLE_LENGTH = 80;

/** Cuts a streamed reply into what the synthesizer should say, with the earliest possible start. */
export const createChunker = (options: SpeechOptions): Chunker => createPacedChunker(options, FIRST);

/** Cuts a whole text into sentences, for when nobody is waiting on the first word. */
export function speakableSentences(text: string, options: SpeechOptions): SpeechChunk[] {
  const chunker = createPacedChunker(options, SENTENCES);
  return [...chunker.push(text), ...chunker.flush()];
}

/** All that would be said of a whole text. List items and headings get a full stop, to keep their pause. */
export function speakableText(text: string, options: SpeechOptions = { pronunciations: "" }): string {
  return speakableSentences(text, options)
    .map(({ speech, end }) => (text[end] === "\n" && /[\p{L}\p{N}]$/u.test(speech) ? `${speech}.` : speech))
    .join(" ");
}

function createPacedChunker(options: SpeechOptions, firstPace: Pace): Chunker {
  const pronunciations = createPronunciations(options.pronunciations);
  const cursor = new TextCursor();
  const ready: SpeechChunk[] = [];
  let pace = firstPace;
  let sample = "";
  let language = "en";

  const splitter = createSplitter(
    () => pace,
    (text, end) => {
      if (sample.length < LANGUAGE_SAMPLE_LENGTH) {
        sample += `${pronunciations.asWritten(text)} `;
        language = detectLanguage(sample);
      }
      const speech = pronunciations.asSpoken(tidy(language === "en" ? expandShorthand(text) : text));
      if (!/[\p{L}\p{N}]/u.test(speech)) return;
      ready.push({ speech, end });
      pace = pace === FIRST ? secondPace(countWords(text)) : SENTENCES;
    },
  );
  const read = createPlainTextReader(cursor, pronunciations, splitter.add);
  let reading = read();

  return {
    push(text) {
      cursor.append(text);
      reading.next();
      return ready.splice(0);
    },
    flush() {
      cursor.ended = true;
      reading.next();
      splitter.finish(cursor.length);
      cursor.ended = false;
      reading = read();
      return ready.splice(0);
    },
  };
}

/** Clears away the symbols that have no sound, and the punctuation that removals and cuts left stranded. */
const tidy = (text: string): string =>
  text
    .replace(/[<>^~→⇒¯]|#(?!\d)(?<![A-G]#)/g, " ")
    .replace(/\([ ,;:]*\)|""|“ ?”/g, " ")
    .replace(/ +/g, " ")
    .replace(/ (?=[,.;:!?)](?![\p{L}\p{N}]))/gu, "")
    .replace(/\( /g, "(")
    .replace(/[,;:]+(?=[,.;:!?])/g, "")
    .replace(/^(?:[ ,;:!?…)—–”’»」』）。！？、，]|[."'-]+(?= )|\.{2,})+/, "")
    .trim();
