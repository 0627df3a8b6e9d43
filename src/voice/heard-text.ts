import type { SpeechChunk } from "./speakable/index.ts";

export interface PlayedChunk extends SpeechChunk {
  durationMs: number;
  /** Undefined until it starts to play. */
  playedMs?: number;
}

const words = new Intl.Segmenter(undefined, { granularity: "word" });

/** The reply's text as far as it was played, to the last whole word. Letters are taken to be evenly timed. */
export function heardText(text: string, chunks: PlayedChunk[]): string {
  let heardTo = 0;
  for (const { end, durationMs, playedMs = 0 } of chunks) {
    if (playedMs >= durationMs) {
      heardTo = end;
      continue;
    }
    const start = heardTo;
    const reached = (end - start) * (playedMs / durationMs);
    for (const { segment, index, isWordLike } of words.segment(text.slice(start, end))) {
      if (isWordLike && index + segment.length <= reached) heardTo = start + index + segment.length;
    }
    break;
  }
  const heard = text.slice(0, heardTo).trim();
  return /[\p{L}\p{N}]/u.test(heard) ? heard : "";
}
