import { isFillerWord, isHesitation } from "./interjection.ts";
import { plainWords, withoutSoundLabels, wordSet } from "./split.ts";
import {
  AUXILIARIES,
  COMMANDS,
  DOUBTFUL_LAST,
  MODIFIERS,
  NEVER_LAST,
  PARTICLES,
  PHRASAL_HEADS,
  PREPOSITIONS,
  PRONOUNS,
  QUESTION_WORDS,
  SHORT_ANSWER,
  STRANDING_HEADS,
  SUBJECTS,
  WANTING_VERBS,
  WHOLE_REPLY,
} from "./word-classes.ts";

export type Reading = "finished" | "unsure" | "unfinished";

/** Short of this, a statement is as likely to be the start of a longer one. */
const WHOLE_STATEMENT_WORDS = 5;
const OPENING_PADDING = wordSet("ok okay so well hey oh alright and but also now please yeah yes no");
const SUBORDINATORS = wordSet("if when because since although while unless after before once whenever");
const DETERMINERS = wordSet("a an the my your our their his her this that");
const ENDS_AS_QUESTION = /[?？؟]["'”’)]*$/;
const TRAILS_OFF = /(?:\.\.|…|[-–—:;])["'”’?]*$/;

/** Endings that look cut off by their last word and are not. */
const CLOSED_ENDING = new RegExp(
  `\\b(?:${[
    "(?:where|who|what|how old) (?:am i|(?:are|were) (?:we|they)|(?:is|was) (?:he|she))|where was i",
    "(?:think|guess|hope|suppose|said|say) so|(?:a|a little|for a|in a) (?:while|bit)|each other",
    "(?:my|your|whose|their|our|next|first|last|this|that) turn|(?:you|id|to) like|on my own|the same",
    "(?:(?:which|one|this|that|it) (?:is|was)|its|thats|youre|you are|like) the best|plan a|press a|what (?:do|did) you (?:think|know)",
  ].join("|")})$`,
);
/** Endings that promise more, although their last word could close a sentence. */
const OPEN_ENDING = new RegExp(
  `(?:\\b(?:${[
    "(?:can|could|would|will) you(?: please)?(?: (?:tell|show|give|remind|get|find) (?:me|us))?",
    "(?:know|me) (?:where|what|when|why|how|if) (?:the|my|this|that) \\w+|the (?:more|next|last|first)",
    "(?:do|did) you (?:know|think)|i (?:was wondering|wonder|mean)|(?:and|but|or) (?:then|now|you|it|this)",
    "(?:how|why|where|when|what|which|who) (?:do|does|did|can|could|should|would|will) (?:you|it|this|that)",
    "(?:if|because|when|whether|while|unless) (?:you|it|this|that|there)|how (?:much|many|long|far)|supposed|to be",
  ].join("|")})|^(?:${[
    "(?:tell|show|give|remind|let) (?:me|us)|(?:remember|i think|i guess)(?: that)?|look up|you know",
    "(?:is|are|was|were|do|does|did|have|has) (?:there|you|it|this|that|these|those)",
  ].join("|")}))$`,
);

const has = (set: ReadonlySet<string>, word: string | undefined) => set.has(word ?? "");

/** What the last word says, given those before it; undefined when it is no ground for doubt. */
function readLastWord(words: string[], asked: boolean): Reading | undefined {
  const [last, previous] = [words.at(-1), words.at(-2)];
  const earlier = words.slice(0, -1);
  const gapAt = earlier.findLastIndex((word) => QUESTION_WORDS.has(word));
  // In "what is this for", the question word is the object that the last word seems to lack.
  const gap = gapAt >= 0 && !/^(?:why|when|how)s?$/.test(words[gapAt] ?? "");
  const sinceGap = words.length - gapAt - 1;
  const hasSubject = earlier.slice(gapAt + 1).some((word) => PRONOUNS.has(word));

  if (has(NEVER_LAST, last) || has(SUBJECTS, last)) return "unfinished";
  if (has(PREPOSITIONS, last) || has(PARTICLES, last)) {
    if (has(PARTICLES, last) && has(PHRASAL_HEADS, previous)) return undefined;
    if (gap && sinceGap >= 3 && has(STRANDING_HEADS, previous)) return undefined;
    if (gap && sinceGap >= 3 && last === "for" && has(PRONOUNS, previous)) return undefined;
    const stranded = gap && sinceGap >= 4 && last !== "to" && previous !== "do";
    return stranded || (has(PARTICLES, last) && !gap && !asked) ? "unsure" : "unfinished";
  }
  if (has(AUXILIARIES, last)) {
    if (gapAt >= 0 && sinceGap >= 2) {
      const mainVerb = /^(?:do|does|did|is|are|was|were|am|be|have|has|had)$/.test(last ?? "");
      const embedded = gapAt > 0 || (sinceGap >= 3 && /^(?:do|be|have)$/.test(last ?? ""));
      if (mainVerb && embedded) return undefined;
    }
    return has(PRONOUNS, previous) && (words.length > 2 || last?.endsWith("nt")) ? "unsure" : "unfinished";
  }
  if (has(QUESTION_WORDS, last)) return asked && words.length <= 2 ? "unsure" : "unfinished";
  if (has(WANTING_VERBS, last) && !has(DETERMINERS, previous)) {
    if (gap && hasSubject && !/^where/.test(words[gapAt] ?? "")) return undefined;
    if (gap && (last === "going" || previous === "to")) return "unsure";
    return /^how$/.test(words[gapAt] ?? "") && /^(?:much|many)$/.test(words[gapAt + 1] ?? "")
      ? undefined
      : "unfinished";
  }
  if (has(MODIFIERS, last)) return has(DETERMINERS, previous) || !asked ? "unfinished" : "unsure";
  return has(DOUBTFUL_LAST, last) ? "unsure" : undefined;
}

/** Whether the words make a whole question, command or statement. */
function readShape(words: string[], text: string): Reading {
  const [first, second] = words;
  const asked = ENDS_AS_QUESTION.test(text);
  // The recogniser also puts a comma after one whole sentence in five, so only a short one is surely cut.
  if (text.endsWith(",")) return words.length <= 3 && !has(COMMANDS, first) ? "unfinished" : "unsure";
  const inverted = has(AUXILIARIES, first) && (asked || has(PRONOUNS, second));
  const opensWithCondition = has(SUBORDINATORS, first) && !has(AUXILIARIES, second);
  if (opensWithCondition) return asked && /,./.test(text) ? "finished" : "unsure";
  if (has(QUESTION_WORDS, first) || inverted) {
    // "How much gold" and "what does this potion" have yet to reach their verb.
    const verbAt = words.findIndex((word) => AUXILIARIES.has(word));
    const needsVerb = /^(?:do|does|did|can|could|should|would|will)$/.test(words[verbAt] ?? "");
    if (needsVerb && has(DETERMINERS, words[verbAt + 1]) && words.length - verbAt <= 3) return "unsure";
    if (verbAt < 0 && /^(?:how|which)$/.test(first ?? "") && words.length <= 3) return "unsure";
    return asked || words.length >= 4 ? "finished" : "unsure";
  }
  if (asked) return "finished";
  if (has(COMMANDS, first)) return words.length >= 2 ? "finished" : "unsure";
  return words.length >= WHOLE_STATEMENT_WORDS && /[.!。！]["'”’]*$/.test(text) ? "finished" : "unsure";
}

/** Whether the player has said all that they meant to, by the words alone. */
export function readsFinished(transcript: string): Reading {
  const text = withoutSoundLabels(transcript).trim();
  const all = plainWords(text);
  if (all.length === 0) return "unsure";
  if (isHesitation(all.at(-1) ?? "")) return "unfinished";

  const sentence = text.split(/(?<=[^.][.?!])\s+(?=\p{Lu})/u).at(-1) ?? text;
  const said = plainWords(sentence).filter((word) => !isFillerWord(word));
  const start = said.findIndex((word) => !OPENING_PADDING.has(word));
  const words = said.slice(start);
  const joined = words.join(" ");
  if (TRAILS_OFF.test(text)) return "unfinished";
  if (WHOLE_REPLY.test(joined) || (start > 0 && SHORT_ANSWER.test(said.join(" ")))) return "finished";
  if (start < 0) return said.length > 0 ? "unfinished" : "unsure";
  if (CLOSED_ENDING.test(joined)) return "finished";
  if (OPEN_ENDING.test(joined)) return "unfinished";
  return readLastWord(words, ENDS_AS_QUESTION.test(text)) ?? readShape(words, sentence);
}
