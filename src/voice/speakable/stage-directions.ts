import { AUXILIARIES, CONJUNCTIONS, isEverydayWord, wordSet } from "./english-words.ts";

/** Sounds and faces: a direction wherever they stand. */
const GESTURES = wordSet(`sigh laugh chuckle giggle snicker snigger snort cackle chortle grin smile smirk wink
  nod shrug gasp groan yawn cough sniff sniffle sob whisper murmur mutter mumble hum blush frown pout scoff
  wince grimace gulp exhale inhale facepalm squint squeal whimper shudder shiver sneeze huff grumble ponder
  stammer stutter gesture fidget hesitate applaud tsk lean purr`);

/** Also said of monsters and things ("it *looks* safe"): a direction only outside a sentence. */
const MOVES = wordSet(`wave look glance stare gaze glare peer peek blink point tap clap cheer bow shake tilt
  raise roll cross fold rub scratch stroke pat hug clear take adjust turn sit stand step walk run jump bounce
  dance spin stretch pause think breathe beam whistle sing shout yell scream cry growl hiss snap crack check
  flip pull push pick put grab hold hand give offer reach draw lower narrow widen close open bite sip drink
  eat throw toss pump salute kneel crouch hide nudge poke perk wipe twirl flex flash light speak say read
  write type scribble search rummage scan listen wait consider notice try start begin make get do go lift
  place set settle shift swallow tremble flinch freeze brighten soften wiggle wag high-five fist-bump`);

const NOISES = wordSet(`beep boop bleep bloop whir whirr chirp chirrup trill buzz click squeak chitter warble
  meow bark noise sound`);
const COUNT = /\s(?:\d+ times|x ?\d+|\d+x|for \d+ seconds?)$/i;
const SOUND_NOUNS = wordSet(`laughter applause silence pause beat ahem drumroll breath static music
  inaudible eyeroll`);
const MANNERS = wordSet(`softly quietly gently excitedly nervously sarcastically dramatically warmly
  cheerfully playfully thoughtfully sadly angrily loudly happily proudly dryly sheepishly mischievously
  excited nervous sarcastic cheerful playful thoughtful deadpan amused teasing teasingly`);
const LEAD_INS = wordSet(`i she he they a an the with in soft deep long short small little big quiet heavy
  slight nervous dramatic awkward evil gentle warm happy sad excited playful thoughtful low hushed loud brief
  wry sly dry`);
const FOREIGN_GESTURES = wordSet(`suspira suspiro ríe risas sonríe asiente susurra soupire rit rires sourit
  chuchote seufzt lacht lächelt nickt flüstert grinst kichert sorri risos sospira sorride вздыхает смеётся
  смеется улыбается кивает 笑 微笑 叹气 点头 轻笑 苦笑 ため息 웃음 한숨`);
const OBJECT_OPENERS = /^(?:his|her|their|my|your|you|the|an?|at|up|down|around|back|over|\w+ly)$/;
const EXPRESSIVE_PARTS = wordSet("eyes ears tail voice cheeks eyebrow eyebrows brow jaw lips");
const PROPS = wordSet(
  "head hand hands arms chin throat shoulder shoulders knuckles fingers glasses hair fist",
);
const STOCK_GESTURES = /\b(?:deep breath|high[ -]fives?|fist[ -]bumps?|thumbs up|(?:happy|victory) dance)$/i;

function inflects(word: string, verbs: ReadonlySet<string>, ending: RegExp): boolean {
  if (!ending.test(word)) return false;
  const stem = word.replace(ending, "");
  return [stem, `${stem}e`, stem.slice(0, -1), stem.replace(/i$/, "y")].some((form) => verbs.has(form));
}

/** How much a span looks like an action: `likely` and `possible` ones are judged by their place. */
export type Likelihood = "certain" | "likely" | "possible" | "no";

const isBodyPart = (word: string): boolean => EXPRESSIVE_PARTS.has(word) || PROPS.has(word);

/** "*Looks Around*" has a verb and what it acts on, unlike "*Whispers of the Old Gods*". */
function titleLikelihood(span: string, [head = "", ...rest]: string[]): Likelihood {
  const acts = inflects(head, GESTURES, /e?s$/) || inflects(head, MOVES, /e?s$/);
  if (acts && (OBJECT_OPENERS.test(rest[0] ?? "") || isBodyPart(rest.at(-1) ?? ""))) return "likely";
  return STOCK_GESTURES.test(span) ? "possible" : "no";
}

/** "(Pip grins)" narrates, while "(Margit jumps twice)" and "(Malenia laughs when she heals)" inform. */
function narrationLikelihood(span: string, isEmphasis: boolean): Likelihood | undefined {
  const [, name = "", action = ""] = /^((?:\p{Lu}[\p{L}\d-]* ){1,2})(\p{Ll}.*)$/u.exec(span.trim()) ?? [];
  const [verb = "", ...rest] = action.match(/[\p{L}'’-]+/gu)?.filter((word) => !/..ly$/.test(word)) ?? [];
  if (!name || isEverydayWord(name.trim()) || /\d/.test(action)) return undefined;
  if (rest.some((word) => (word !== "and" && CONJUNCTIONS.has(word)) || AUXILIARIES.has(word)))
    return undefined;
  if (inflects(verb, GESTURES, /e?s$/)) return rest.length === 0 ? "certain" : "possible";
  const isSociable = /^(?:waves|pauses|claps|cheers|beams|bows|blinks|beeps|looks around)\b/.test(action);
  const moves = inflects(verb, MOVES, /e?s$/) && (isEmphasis || rest.some(isBodyPart));
  return isSociable || moves ? "possible" : undefined;
}

/** "*excited beeping*" and "*happy robot noises*". */
function isNoise(span: string, words: string[]): boolean {
  const [first = "", last = ""] = [words[0], words.at(-1)];
  const isMood = MANNERS.has(first) || /^(?:happy|sad|angry|.{4,}ed)$/.test(first);
  if (words.length > 3 || !/^\p{Ll}/u.test(span)) return false;
  if (words.length > 1 && words.every((word) => NOISES.has(word))) return true;
  return inflects(last, NOISES, /(?:s|ing)$/)
    ? isMood || words.length === 1
    : MANNERS.has(first) && /..ing$/.test(last);
}

/** Judges the words in asterisks or underscores (`isEmphasis`), or in brackets. */
export function directionLikelihood(written: string, isEmphasis: boolean): Likelihood {
  const span = written.replace(COUNT, "");
  const words = span.toLowerCase().match(/[\p{L}\p{M}'’-]+/gu) ?? [];
  const start = words.findIndex((word) => !LEAD_INS.has(word) && !/..ly$/.test(word));
  const [head = "", second = ""] = start < 0 ? [] : words.slice(start);
  const isTitle = words.length > 1 && !/(?:^|\s)(?!(?:of|the|and|in|a)\s)\p{Ll}/u.test(span);
  const mayCount = /^\p{Ll}/u.test(span) && (inflects(head, GESTURES, /e?s$/) || words.some(isBodyPart));
  if (words.length === 0 || (/\d/.test(span) && !mayCount)) return "no";
  if (isTitle && /\p{Ll}/u.test(span)) return titleLikelihood(span, words.slice(Math.max(0, start)));
  if (AUXILIARIES.has(second) || /^(?:looks?|sounds?) like/i.test(span)) return "no";

  const moves = inflects(head, MOVES, /e?s$/);
  if (FOREIGN_GESTURES.has(head) || inflects(head, GESTURES, /(?:e?s|ing)$/)) return "certain";
  if (GESTURES.has(head) && !second) return /^(?:lean|gesture|whisper)$/.test(span) ? "likely" : "certain";
  if (moves && words.slice(1).some(isBodyPart)) return "certain";
  if (!isEmphasis && !second && (SOUND_NOUNS.has(head) || head === "pauses")) return "certain";

  const narrated = moves ? undefined : narrationLikelihood(span, isEmphasis);
  if (narrated) return narrated;
  if (isNoise(span, words)) return words.length > 1 ? "likely" : "possible";

  const actsInFirstPerson = words[0] === "i" && (GESTURES.has(head) || (isEmphasis && MOVES.has(head)));
  const describesManner =
    words.length <= 4 && (words.every((word) => MANNERS.has(word)) || /\b(?:voice|tone)$/i.test(span));
  const isSound = SOUND_NOUNS.has(words.at(-1) ?? "") && words.length <= 3;
  if (moves || actsInFirstPerson || STOCK_GESTURES.test(span)) return "likely";
  if (describesManner || isSound) return isEmphasis ? "possible" : "likely";
  if (inflects(head, GESTURES, /ed$/) || (inflects(head, MOVES, /ing$/) && (isEmphasis || !second))) {
    return "possible";
  }
  if (!isEmphasis) return "no";

  const unknownVerb = /[^s'’]s$/.test(head) && OBJECT_OPENERS.test(second) && !AUXILIARIES.has(head);
  const unpunctuatedAside = /^\p{Ll}[^.!?]*$/u.test(span) && (second !== "" || /[^s]s$/.test(head));
  const aboutBody =
    second !== "" &&
    [head, words[0] === "her" || words[0] === "his" ? second : ""].some((word) => EXPRESSIVE_PARTS.has(word));
  return unknownVerb || unpunctuatedAside || aboutBody ? "possible" : "no";
}

export interface Place {
  /** The shown text just before the span. */
  before: string;
  /** The last character said before it; a newline at the start of a line. */
  lastSaid: string;
  /** The first character after it that is not a space; empty at the end. */
  next: string;
}

/** "Listen for the *whispers*" names a thing. */
export function followsNounMarker(before: string): boolean {
  const word = /([a-z]+) $/i.exec(before)?.[1]?.toLowerCase() ?? "";
  return /^(?:the|an?|of|for|from|with|my|your|its|their)$/.test(word);
}

/** Emphasis is part of a sentence, while a direction stands beside one. */
export function standsApart(
  span: string,
  likelihood: Likelihood,
  { before, lastSaid, next }: Place,
): boolean {
  const endsThere = /^[\r\n]?$|[\p{Lu}\p{Extended_Pictographic}*]/u.test(next);
  const isListItem = /(?:^|\n) *(?:[-*+•]|\d+[.)]) $/.test(before);
  if (/[\p{L}\p{N}\p{Co}:;]/u.test(lastSaid))
    return likelihood === "likely" && endsThere && /^\p{Ll}/u.test(span);
  if (lastSaid === ",") return likelihood === "likely" && /^\p{Ll}/u.test(span);
  if (isListItem || next === ":") return false;
  return likelihood === "likely"
    ? /^\p{Ll}/u.test(span) || !/\p{Ll}/u.test(next)
    : !/[\p{Ll},.!?]/u.test(next);
}
