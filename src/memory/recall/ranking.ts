import {
  type Candidate,
  type Inquiry,
  type MessageCandidate,
  type NoteCandidate,
  TOLD_WITHIN_MS,
} from "./candidates.ts";
import { keyTerms } from "./search-terms.ts";
import { speakerOf } from "./speakers.ts";

export interface Scored extends Pick<Candidate, "id" | "kind"> {
  score: number;
  /** It is about the query, and not merely the closest thing to it. */
  convincing: boolean;
}

const WEIGHTS = {
  /** What a word in a neighbouring turn is worth. An answer seldom repeats the words of its question. */
  question: 0.8,
  neighbour: 0.5,
  /** Meaning, beside words at 1. */
  meaning: 1.6,
  /** The whole match of each neighbour, for being a stretch of talk on the subject. */
  stretch: 0.1,
  /** Factors, less 1. */
  inPeriod: 2,
  namedSpeaker: 0.4,
  /** How fast a message loses worth as it gets shorter than a full remark, or longer. */
  length: 0.1,
  /** Factors. A message that ends by asking seldom holds the answer. */
  asking: 0.85,
  note: 1.5,
  elsewhere: 0.7,
};

/** Cosines. Most unrelated texts stay under the first. Among thousands of messages, chance alone goes higher. */
const UNRELATED = 0.2;
const RELATED = { message: 0.4, memory: 0.35, journal: 0.35 };
/** The share of a query's words, by weight, that makes a match believable; more when its meaning is unrelated. */
const ENOUGH_WORDS = { usual: 0.34, unrelated: 0.6 };
/** A hit this far below the best is noise. */
const LEAST_OF_BEST = 0.2;
const REMARK_CHARS = { least: 200, most: 600 };

const WRITTEN_DATE = /\d{4}-\d\d-\d\d/g;

const likenessOf = (item: Candidate | undefined) => Math.max(0, (item?.likeness ?? 0) - UNRELATED);
const isRelated = ({ kind, likeness = 0 }: Candidate) => likeness >= RELATED[kind];
const convinces = (item: Candidate, share: number) =>
  isRelated(item) ||
  share >= ((item.likeness ?? 1) < UNRELATED ? ENOUGH_WORDS.unrelated : ENOUGH_WORDS.usual);

/** 1 inside the period asked for, and fading over the days after it. */
function timeliness({ period, onlyPeriod }: Inquiry, from: number, until = from): number {
  if (!period || until < period.from) return 0;
  if (from < period.to) return 1;
  return onlyPeriod ? 0 : Math.max(0, 1 - (from - period.to) / TOLD_WITHIN_MS);
}

export function scoreNotes(inquiry: Inquiry, notes: NoteCandidate[]): Scored[] {
  return notes.flatMap((note) => {
    // A fact says in its own words which day it is about.
    const dates = (note.opening.match(WRITTEN_DATE) ?? []).map((date) => Date.parse(`${date}T12:00`) || 0);
    const timely = Math.max(
      timeliness(inquiry, note.at, note.until),
      ...dates.map((at) => timeliness(inquiry, at)),
    );
    const share = Math.max(inquiry.onlyPeriod ? timely : 0, inquiry.words.share(note.id));
    if (share === 0 && !isRelated(note)) return [];
    const score =
      (share + WEIGHTS.meaning * likenessOf(note)) * WEIGHTS.note * (1 + WEIGHTS.inPeriod * timely);
    return { id: note.id, kind: note.kind, score, convincing: convinces(note, share) };
  });
}

/** Each message with the turns beside it that may be shown, and what each of those counts for. */
function surroundings(messages: MessageCandidate[]) {
  const bySeq = new Map(messages.map((message) => [message.seq, message]));
  const byFollowed = new Map(messages.map((message) => [message.follows, message]));
  const before = (message?: MessageCandidate) => bySeq.get(message?.follows ?? -1);
  const after = (message?: MessageCandidate) => byFollowed.get(message?.seq ?? -1);
  return messages.map((message) => {
    const [previous, next] = [before(message), after(message)];
    const question = previous && /[?？]/.test(previous.opening) ? previous : undefined;
    const turns = [
      { turn: message, worth: 1 },
      { turn: previous, worth: question ? WEIGHTS.question : WEIGHTS.neighbour },
      ...[next, before(previous), after(next)].map((turn) => ({ turn, worth: WEIGHTS.neighbour })),
    ].flatMap(({ turn, worth }) => (turn ? { turn, worth } : []));
    return { message, question, turns };
  });
}

/** Of the speakers that the query names, the first: "what did Gale tell Wyll?" is about Gale's lines. */
function speakerAskedAbout({ words }: Inquiry, messages: MessageCandidate[]): string | undefined {
  const speakers = [...new Set(messages.flatMap(({ opening }) => speakerOf(opening) ?? []))];
  const byName = new Map(speakers.map((speaker) => [keyTerms(speaker)[0], speaker]));
  return words.clues.map(({ term }) => byName.get(term)).find(Boolean);
}

/** What a message's kind is worth to this query, whatever its subject. */
function standing(inquiry: Inquiry, message: MessageCandidate, bySpeaker: boolean): number {
  const { opening, chars, at, playthrough } = message;
  const fullness = Math.min(1, chars / REMARK_CHARS.least, REMARK_CHARS.most / chars);
  return (
    fullness ** WEIGHTS.length *
    (1 + WEIGHTS.inPeriod * timeliness(inquiry, at)) *
    (bySpeaker ? 1 + WEIGHTS.namedSpeaker : 1) *
    (/[?？]\s*$/.test(opening) ? WEIGHTS.asking : 1) *
    (playthrough === null || playthrough === inquiry.here?.seq ? 1 : WEIGHTS.elsewhere)
  );
}

export function scoreMessages(inquiry: Inquiry, messages: MessageCandidate[]): Scored[] {
  const { words, onlyPeriod } = inquiry;
  const speaker = speakerAskedAbout(inquiry, messages);
  return surroundings(messages).flatMap(({ message, question, turns }) => {
    const timely = onlyPeriod ? timeliness(inquiry, message.at) : 0;
    // Standing next to a match is not enough, unless it is the answer to it.
    const hasWords = [message, question].some((turn) => turn && words.share(turn.id) > 0);
    if (onlyPeriod ? !timely : !hasWords && !isRelated(message)) return [];
    const best = (value: (turn: MessageCandidate) => number) =>
      turns.reduce((most, { turn, worth }) => Math.max(most, worth * value(turn)), 0);
    const share = words.clues.reduce(
      (sum, { weight, foundIn }) => sum + weight * best(({ id }) => foundIn(id)),
      timely,
    );
    const likeness = (likenessOf(message) + best(likenessOf)) / 2;
    const stretch = turns
      .slice(1)
      .reduce(
        (sum, { turn, worth }) => sum + worth * (words.share(turn.id) + WEIGHTS.meaning * likenessOf(turn)),
        0,
      );
    const bySpeaker = speaker !== undefined && speakerOf(message.opening) === speaker;
    return {
      id: message.id,
      kind: message.kind,
      score:
        (share + WEIGHTS.meaning * likeness + WEIGHTS.stretch * stretch) *
        standing(inquiry, message, bySpeaker),
      convincing: bySpeaker || convinces(message, share),
    };
  });
}

export const byScore = (a: Scored, b: Scored): number => b.score - a.score || b.id - a.id;

/** Best first; nothing at all unless one of them is convincing. */
export function bestOf(scored: Scored[], limit: number): Scored[] {
  if (!scored.some(({ convincing }) => convincing)) return [];
  const ranked = scored.toSorted(byScore);
  const least = (ranked[0]?.score ?? 0) * LEAST_OF_BEST;
  return ranked.filter(({ score, convincing }) => convincing || score >= least).slice(0, limit);
}
