import { logProbability, type Step } from "./token-scores.ts";

/**
 * How unlikely, in nats, a phrase may be and still be what was said. A recogniser spells a name that it
 * does not know as a word that it does, but the name's own spelling stays a close second.
 */
const SURPRISE_A_LETTER = 1.5;
const MOST_SURPRISE = 15;
const LONGEST_TOKEN_LETTERS = 16;

export interface Opening {
  tokens: number[];
  /** The scores of the token after them. */
  scores: Float32Array;
}

/** "Okay" and "OK" sound the same, and a recogniser that has begun one will not spell the other. */
const lettersOf = (text: string) =>
  text
    .toLowerCase()
    .replace(/\bokay\b/g, "ok")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** `texts` holds each token's text, by id. */
export function createOpeningSpeller(texts: string[]) {
  const byLetters = Map.groupBy(texts.keys(), (token) => lettersOf(texts[token] ?? ""));
  const commas = (byLetters.get("") ?? []).filter((token) => /^[,.!-]$/.test(texts[token] ?? ""));

  /** Tries to read the phrase at the start of the speech, in any case and with any commas. */
  return async (phrase: string, step: Step, firstScores: Float32Array): Promise<Opening | undefined> => {
    const opening: Opening = { tokens: [], scores: firstScores };
    let rest = lettersOf(phrase);
    let allowed = Math.min(MOST_SURPRISE, rest.length * SURPRISE_A_LETTER);
    while (rest) {
      const { tokens, scores } = opening;
      const spellings = [...rest.slice(0, LONGEST_TOKEN_LETTERS)].flatMap(
        (_, last) => byLetters.get(rest.slice(0, last + 1)) ?? [],
      );
      const mayPause = tokens.length > 0 && !commas.includes(tokens.at(-1) ?? 0);
      const [token] = [...spellings, ...(mayPause ? commas : [])].sort(
        (a, b) => (scores[b] ?? 0) - (scores[a] ?? 0),
      );
      if (token === undefined) return undefined;
      allowed += logProbability(scores, token);
      if (allowed < 0) return undefined;
      tokens.push(token);
      rest = rest.slice(lettersOf(texts[token] ?? "").length);
      opening.scores = await step([token]);
    }
    return opening;
  };
}
