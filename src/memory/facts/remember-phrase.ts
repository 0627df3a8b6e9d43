import { bareRequest } from "../../core/phrases.ts";
import { UNSPACED } from "../recall/search-terms.ts";

const REQUEST =
  /^(?:i (?:want|need) you to )?(?:remember|don'?t forget|do not forget|keep in mind|make a note)(?:(?<marked>(?: this)?[:,.] (?!that\b))|(?<that>[,:]? that[,:]? )| )(?<rest>.+)$/i;
/** "Remember that boss?" and "remember the time we..." reminisce, and "remember to..." is a reminder. */
const NO_FACT =
  /^\W*remember\b.*\?\s*$|\bremember (?:(?:that|the) (?:one )?time|when|how|what|where|who|why|to(?! never| not))\b/i;
/** "Remember to never mention..." sets a boundary. */
const NEVER = /^(?:to (?:never|not)|(?:never|not) to) /i;
const HAS_VERB = /^(?:i|we)\b|\b(?:is|are|was|were|has|have|can|will|needs?|likes?|hates?|prefers?)\b/i;
/** Only after a comma is "Buddy" the listener, and not the name of the player's dog. */
const COURTESY =
  /(?:[,.!] (?:thanks|thank you|pip|buddy|for me)|(?<!\b(?:is|was|word|called))[,.!]? please)*[ .!?…]*$/i;

/** The fact in a plain "remember that...". Anything doubtful is left to the model. */
export function factToRemember(words: string): string | undefined {
  const asks = /\?\s*$/.test(words);
  // A question after the fact is the model's to answer.
  if (NO_FACT.test(words) || (asks && /[.!] /.test(words))) return undefined;
  const { marked, that, rest } = REQUEST.exec(bareRequest(words))?.groups ?? {};
  if (!rest) return undefined;
  const whole = words.replaceAll("’", "'").replace(/\s+/g, " ");
  const fact = whole.slice(whole.lastIndexOf(rest)).replace(COURTESY, "");
  if (NEVER.test(fact)) return fact.replace(NEVER, "never ");
  const length = UNSPACED.test(fact) ? [...fact].length : fact.split(" ").length;
  // "Can you remember my name?" asks for a fact, and tells none.
  const sentence = that ? length >= 3 : !asks && length >= 4 && /^(?:my|our|the) /i.test(fact);
  return marked || sentence || (length >= 2 && HAS_VERB.test(fact)) ? fact : undefined;
}

/** The fact in "Remember that I like bows. Which is best?", where the model is still needed for the question. */
export function factBeforeQuestion(words: string): string | undefined {
  const telling = /^(.+[.!])\s[^.!]+\?\s*$/s.exec(words)?.[1];
  return telling && factToRemember(telling);
}
