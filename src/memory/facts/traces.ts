/** Which messages tell a fact, and which of its words would give it away alone. */
import type { Mention } from "../recall/recall.ts";
import { coverage, keyTerms } from "../recall/search-terms.ts";
import type { FactRow } from "./rows.ts";

export type Doomed = Pick<FactRow, "content" | "source_turn" | "playthrough" | "at">;

export interface Traces {
  said: Mention[];
  /** Whether some other text, such as a summary, gives the fact away. */
  shows(text: string): boolean;
}

/** A text with this share of a fact's words says the same thing. */
const RETELLS = 0.6;
/** A word in more messages than this is ordinary talk. */
const RARE_MENTIONS = 30;
const CAPITALISED = /(?<=\S\s+)\p{Lu}[\p{L}'’]+/gu;
/** Where the word itself is the secret: "called Zorblax", "the password is pineapple", "Wendolyn is my ex". */
const NAMED =
  /(?<=\b(?:called|named|(?:pass|code|nick|user|sur)?(?:name|word|code|phrase)(?: is| was|:)) )\S+|^\S+(?= (?:is|was) (?:my|our|the player's) )/giu;

export async function tracesOf(
  fact: Doomed,
  mentionsOf: (term: string) => Promise<Mention[]>,
): Promise<Traces> {
  // Tens of thousands of words, which start-up has no need of.
  const { isCoined } = await import("./coined-words.ts");
  const terms = keyTerms(fact.content);
  const termsAt = (pattern: RegExp) => keyTerms(fact.content.match(pattern)?.join(" ") ?? "");
  const [capitalised, named] = [termsAt(CAPITALISED), termsAt(NAMED)];
  // "I am level 12" in another playthrough is another fact.
  const inReach = ({ playthrough }: Mention) =>
    fact.playthrough === null || (playthrough ?? fact.playthrough) === fact.playthrough;
  const uses: [string, Mention[]][] = [];
  for (const term of terms) uses.push([term, (await mentionsOf(term)).filter(inReach)]);

  const tellings = uses
    .flatMap(([, mentions]) => mentions)
    .filter(({ turn, content }) => turn === fact.source_turn || coverage(terms, content) >= RETELLS);
  const toldTurns = new Set(tellings.map(({ turn }) => turn));
  const firstToldAt = tellings.reduce((first, { at }) => Math.min(first, at), fact.at);

  const giveaways = uses.filter(([term, mentions]) => {
    if (named.includes(term) && isCoined(term)) return true;
    const others = mentions.filter(({ turn }) => !toldTurns.has(turn));
    // A word that was in the talk before the fact, as Paris may be, is not the fact's own.
    if (mentions.length > RARE_MENTIONS || others.some(({ at }) => at < firstToldAt)) return false;
    const standsOut = isCoined(term) || named.includes(term) || capitalised.includes(term);
    return standsOut || others.every(({ role }) => role !== "user");
  });
  const ownWords = giveaways.map(([term]) => term);
  return {
    said: [...tellings, ...giveaways.flatMap(([, mentions]) => mentions)],
    shows: (text) => coverage(ownWords, text) > 0 || coverage(terms, text) >= RETELLS,
  };
}
