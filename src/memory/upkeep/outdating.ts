/** A small model calls every related fact outdated, so it is asked only about those that the words put in doubt. */
import { denies, shareIn, termsOf } from "./grounding.ts";

const ENDING =
  /\b(?:any ?more|no longer|no more|quit|stopped|gave (?:up|away)|given up|sold|lost|dropped|died|dead|left (?:the|my|our|us)|broke|broken|cancell?ed|called off|got rid|scratch that|changed my mind|healed|cured|done with)\b/i;
const CHANGING =
  /\b(?:now|nowadays|these days|instead|moved|switched|swapped|changed|replaced|renamed|respec+e?d|upgraded|traded|promoted|postponed|became|new job|up to|down to)\b/i;
const CORRECTING = /\b(?:actually|i meant?|correction|i was wrong|my mistake)\b/i;
/** Nothing was lost, or something was added. */
const HARMLESS = /\b(?:nearly|almost|might|too|also|as well|another)\b/i;
const DEED =
  /^(?:I|We|The player) (?:just |finally |have |has )?(?:\w+[^e]ed|beat|found|met|took|won|gave|bought|sold|saw|made|lost|chose)\b/i;
/** They tie the player to a thing, and seldom come up again when it goes. */
const HOLDING =
  /\b(?:own|carr(?:y|ie)|wear|wield|ride|use|like|love|prefer|plan|want|play|drink|eat|belong)s?\b/gi;
/** Things of which there is one at a time, though the old and the new share no word. */
const SINGLE = [
  /\b(?:I|we|player)(?:'ve| have| just| now)* (?:lives? in|moved to)\b/i,
  /\b(?:I|player)(?: now)? works? (?:at|as|for|in)\b|\b(?:my|I (?:got|have|started) a) (?:new )?job\b/i,
];

const withoutNumbers = (text: string) =>
  termsOf(text)
    .filter((term) => !/\d|^(?:left|down|up)$/.test(term))
    .join(" ");

export const tellsOfEnding = (text: string): boolean => ENDING.test(text) || denies(text);
export const tellsOfChange = (text: string): boolean =>
  ENDING.test(text) || CHANGING.test(text) || CORRECTING.test(text);

/** How far a statement puts a fact in doubt, from 0 to 1. */
export function doubtOf(fact: string, statement: string): number {
  // What was done stays done, unless it was told wrongly.
  if (HARMLESS.test(statement) || (DEED.test(fact) && !CORRECTING.test(statement))) return 0;
  const thing = fact.replace(HOLDING, "");
  const recounted =
    /\d/.test(fact) &&
    shareIn(thing, statement) < 1 &&
    withoutNumbers(thing) === withoutNumbers(statement.replace(HOLDING, ""));
  if (recounted) return 1;
  const share = shareIn(thing, statement);
  if (!tellsOfChange(statement)) return share === 1 && denies(statement) !== denies(fact) ? 1 : 0;
  if (SINGLE.some((subject) => subject.test(fact) && subject.test(statement))) return 1;
  return share >= 0.5 ? share : 0;
}
