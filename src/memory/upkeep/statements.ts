/** What can be told about the player's words with no model. The patterns are English; other languages pass them. */
import { bareRequest, oneOf } from "../../core/phrases.ts";
import { sentencesOf, termsOf } from "./grounding.ts";

const opensWith = (words: string) => new RegExp(`^${oneOf(words)}\\b`, "i");

const HELPING_VERB = oneOf("is|are|was|were|do|does|did|can|could|should|would|will|shall|am|have|has");
const QUESTION = opensWith(`(?:what|where|who|why|how|which|when)(?:'s|s)?\\b(?! (?:i|we)\\b)
  ${HELPING_VERB} (?:i|you|we|it|he|she|they|there|this|that|the|my|any\\w*)|any`);
const REQUEST = opensWith(`tell|give|show|help|explain|describe|say|sing|read|look|find|search|list|repeat
  translate|summari[sz]e|write|pretend|imagine|suppose|let's|lets|wish me|forget|remind me|never ?mind|don't worry`);
const SUPPOSING = /^(?:if|what if|maybe|perhaps|i wish|i wonder|i bet|i guess|i hope)\b/i;
const MOMENTARY =
  oneOf(`back|bored|tired|hungry|sleepy|fine|good|okay|ready|sorry|kidding|joking|confused|lost
  done|not sure|be (?:right )?back|see|agree|know|don't know|have no idea|love you`);
const PASSING = new RegExp(
  `^(?:i'?m|i am|i'?ll|i will|i) (?:so |just |really |a bit |getting |kind of )*${MOMENTARY}\\W*$`,
  "i",
);
const PLEASANTRY =
  oneOf(`hello|hi|hey|good|morning|evening|night|bye|goodbye|thanks?|cheers|lot|much|later|see
  cool|nice|great|awesome|wow|lol|ha+|(?:ha)+|hm+|ugh|oops|damn|sure|right|alright|nope|yep|sounds|makes|sense
  pip|buddy|sorry|gg|brb`);
const SMALL_TALK = new RegExp(`^(?:${PLEASANTRY}\\b ?)*$`);
/** A clause after which a question starts: "I'm level 12, where should I go?" */
const BEFORE_QUESTION =
  /[,;:—–] *(?:so |and |but )?(?=(?:what|where|who|why|how|which|when|is|are|do|does|did|can|could|should|would|any)\b)/i;
const ABOUT_SELF = /\b(?:i|my|we|our|me)\b/i;

const isAsked = (sentence: string) => /[?？]\W*$/.test(sentence) || QUESTION.test(bareRequest(sentence));

function statementIn(sentence: string): string | undefined {
  const [opening = "", question] = sentence.split(BEFORE_QUESTION);
  const said = question && isAsked(sentence) && ABOUT_SELF.test(opening) ? `${opening}.` : sentence;
  const bare = bareRequest(said);
  const idle = [REQUEST, SUPPOSING, PASSING].some((pattern) => pattern.test(bare));
  return isAsked(said) || idle || SMALL_TALK.test(termsOf(said).join(" ")) ? undefined : said;
}

/** The sentences that could hold a fact: no questions, requests, suppositions or small talk. */
export const statementsIn = (words: string): string[] =>
  sentencesOf(words).flatMap((sentence) => statementIn(sentence) ?? []);

/** The question that a reply ends in, which the player's next words may answer. */
export function closingQuestion(reply = ""): string | undefined {
  const last = sentencesOf(reply).at(-1);
  return last && /[?？]$/.test(last) ? last : undefined;
}
