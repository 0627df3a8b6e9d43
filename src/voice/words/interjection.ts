import { distance } from "fastest-levenshtein";
import { soundsOf } from "./sounds.ts";
import { plainWords, withoutSoundLabels, wordSet } from "./split.ts";

export type Interjection = "stop" | "words" | "backchannel" | "echo";

const GRUNT = /^(?:u+[hm]+|e+r+m*|e+h+m*|a+h+|a{2,}|ahem|o+h+|o{2,}|m*h+m+|m{2,}h*|h?u+h+|uhhuh|u+gh+)$/;
const LAUGHTER = /^(?:a?(?:ha+)+h?|(?:he+){2,}h?|heh|hee|pf+t?|phew|achoo)$/;

export const isHesitation = (word: string): boolean => /^(?:u+[hm]+|e+r+m*|a+h+|h+m+|m{2,})$/.test(word);

export const isFillerWord = (word: string): boolean => GRUNT.test(word) || LAUGHTER.test(word);

const meantWords = (transcript: string) =>
  plainWords(withoutSoundLabels(transcript)).filter((word) => !isFillerWord(word));

/** Sound with no meaning in it, which is never a turn. */
export const isFiller = (transcript: string): boolean => meantWords(transcript).length === 0;

const A_MOMENT = "(?:a|one|1) (?:sec|second|moment|minute|bit)";
const STOP = new RegExp(
  `\\b(?:${[
    "stop(?: talking| speaking| it| that| there| right there)?",
    `(?:wait|hold on|hold up|hang on)(?: up| ${A_MOMENT})?`,
    "(?:one|1|just a|give me a) (?:sec|second|moment)",
    "hold it|shut ?up|shut it|zip it|cut it out|never ?mind|sh+|shush|hush",
    "(?:be|keep) quiet|quiet down|(?:thats|that is) enough",
  ].join("|")})\\b`,
  "g",
);
/** Requests only when said alone: "is that enough gold" is none. "Weight" is how a lone "wait" may be spelt. */
const LONE_STOPS = wordSet("quiet silence enough pause cancel halt weight stopped stops");
const COURTESIES = wordSet(`
  ok okay please hey no nope now just right alright all yeah yes so well thanks thank you can could would
  will i said sorry for already dude man actually whoa woah god
`);
const BACKCHANNEL = new RegExp(
  `^(?:(?:${[
    "yeah|yea|yah|yep|yup|yes|ok|okay|kay|right|all right|alright|sure|cool|nice|wow|whoa|true|good|great",
    "i see|i know|got it|gotcha|makes sense|of course|exactly|interesting|go on|fair enough|aha",
  ].join("|")}) )*$`,
);

/** A request for silence with no further request in it. */
export function isOnlyStop(transcript: string): boolean {
  const rest = meantWords(transcript).join(" ").replace(STOP, "halt").split(" ");
  return (
    rest.some((word) => LONE_STOPS.has(word)) &&
    rest.every((word) => LONE_STOPS.has(word) || COURTESIES.has(word))
  );
}

/** Whether some stop request is the player's: one of ours comes back beside a word that we said beside it. */
function asksToStop(heard: string[], ours: string[]): boolean {
  const text = heard.join(" ");
  const ourText = ` ${ours.join(" ")} `;
  return [...text.matchAll(STOP)].some(({ 0: request, index }) => {
    const previous = plainWords(text.slice(0, index)).at(-1);
    const next = plainWords(text.slice(index + request.length)).at(0);
    const surroundings = [previous && `${previous} ${request}`, next && `${request} ${next}`];
    return !surroundings.some((stretch) => stretch && ourText.includes(` ${stretch} `));
  });
}

/** The share of its sounds that may differ from ours in an echo. */
const ECHO_SLIPS = 0.3;
/** Fewer sounds than this resemble something in any reply, so they must be ours exactly. */
const ROUGH_FROM_SOUNDS = 8;

function copiesUs(heard: string[], ours: string[]): boolean {
  const wanted = soundsOf(heard).spelling;
  const allowed = wanted.length < ROUGH_FROM_SOUNDS ? 0 : wanted.length * ECHO_SLIPS;
  const spellings = ours.map((word) => soundsOf([word]).spelling);
  return spellings.some((_, first) => {
    let stretch = "";
    for (const spelling of spellings.slice(first)) {
      stretch += spelling;
      if (stretch.length > wanted.length + allowed) return false;
      if (stretch.length >= wanted.length - allowed && distance(stretch, wanted) <= allowed) return true;
    }
    return false;
  });
}

const withoutStops = (text: string) => plainWords(meantWords(text).join(" ").replace(STOP, ""));

/** A stop request whose other words are all our own, and so no question of the player's. */
export const isStopAmidEcho = (transcript: string, ourRecentWords: string): boolean =>
  judgeInterjection(transcript, ourRecentWords) === "stop" &&
  copiesUs(withoutStops(transcript), withoutStops(ourRecentWords));

/** What speech heard while we are talking amounts to. */
export function judgeInterjection(transcript: string, ourRecentWords: string): Interjection {
  const heard = meantWords(transcript);
  const ours = meantWords(ourRecentWords);
  // Stopping for our own bare "please stop" costs a reply; talking through the player's costs their trust.
  if (asksToStop(heard, isOnlyStop(transcript) ? [] : ours)) return "stop";
  if (BACKCHANNEL.test(heard.map((word) => `${word} `).join(""))) return "backchannel";
  if (copiesUs(heard, ours)) return "echo";
  return isOnlyStop(transcript) ? "stop" : "words";
}
