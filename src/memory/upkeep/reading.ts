/** What one turn teaches. The model proposes, and only what the player's own words bear out is passed on. */
import { z } from "zod";
import type { Thinker } from "../../core/thinker.ts";
import type { FactScope } from "../../protocol/memory.ts";
import { withDates } from "../facts/dates.ts";
import type { FactRow } from "../facts/facts.ts";
import { guessCategory, guessScope } from "../facts/filing.ts";
import { denies, implies, isGrounded, shareIn, termsOf } from "./grounding.ts";
import { statementsIn, tellsOfChange, tellsOfEnding } from "./statements.ts";

export interface Telling {
  statements: string[];
  /** What the companion had just asked. */
  question: string | null;
  playing: boolean;
  at: number;
}

export interface Finding {
  content: string;
  scope: FactScope;
  supersedes?: FactRow;
}

export interface Lesson {
  findings: Finding[];
  ended: FactRow[];
}

const MOST_FACTS = 4;
const MOST_FACT_CHARS = 240;
const GROUNDED_SHARE = 0.65;
const MOST_RIVALS = 4;
const NONE = "none";

const Extracted = z.object({
  facts: z.array(z.object({ fact: z.string(), about: z.enum(["life", "game", "playthrough"]) })),
});
type Proposal = z.infer<typeof Extracted>["facts"][number];

export const askForFacts = (
  thinker: Thinker,
  { statements, question }: Pick<Telling, "statements" | "question">,
  signal: AbortSignal,
) =>
  thinker.ask(
    {
      task: "extract",
      notes: [
        { prompt: "extract-question", lines: question ? [question] : [] },
        { prompt: "extract-words", lines: [statements.join(" ")] },
      ],
      answer: Extracted,
      maxTokens: 256,
    },
    signal,
  );

const clausesOf = (statements: string[]) =>
  statements.flatMap((said) => said.split(/[,;] |\b(?:but|and|so|because)\b/i));

function isBorneOut(fact: string, { statements, question }: Telling): boolean {
  const words = statements.join(" ");
  const closest = clausesOf(statements).toSorted((a, b) => shareIn(fact, b) - shareIn(fact, a))[0] ?? "";
  return (
    fact.length <= MOST_FACT_CHARS &&
    statementsIn(fact).length > 0 &&
    shareIn(fact, words) > 0 &&
    isGrounded(fact, `${question ?? ""} ${words}`, GROUNDED_SHARE) &&
    (denies(fact) ? denies(words) : !denies(closest))
  );
}

function scopeFor({ fact, about }: Proposal, playing: boolean): FactScope {
  const guess = guessScope(fact, playing);
  if (!playing || guess !== "session") return guess;
  return about === "life" ? "user" : about === "game" ? "game" : guess;
}

const withoutNumbers = (text: string) =>
  termsOf(text)
    .filter((term) => !/\d/.test(term))
    .join(" ");

/** Known facts that the words could have made untrue, likeliest first. Only the player ends a boundary or a pinned fact. */
function rivalsOf(words: string, findings: Finding[], known: FactRow[], at: number): FactRow[] {
  const changed = tellsOfChange(words);
  const isRecounted = ({ content }: FactRow) =>
    findings.some((found) => withoutNumbers(found.content) === withoutNumbers(content));
  const isOfAKind = ({ category, game }: FactRow) =>
    game === null &&
    findings.some(({ content, scope }) => scope === "user" && guessCategory(content, scope) === category);
  return known
    .filter((fact) => !fact.pinned && fact.category !== "boundaries" && fact.at < at)
    .map((fact) => ({ fact, share: shareIn(fact.content, words) }))
    .filter(({ fact, share }) => (changed ? share > 0 || isOfAKind(fact) : isRecounted(fact)))
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_RIVALS)
    .map(({ fact }) => fact);
}

/** Undefined when the answer is unusable; null when every rival still holds. */
async function askWhichIsOutdated(thinker: Thinker, words: string, rivals: FactRow[], signal: AbortSignal) {
  // A small model picks a sentence more surely than its number. Strict servers take no quotes in an enum.
  const lines = rivals.map(({ content }) =>
    content
      .replace(/["\\\s]+/g, " ")
      .trim()
      .slice(0, MOST_FACT_CHARS)
      .toWellFormed(),
  );
  const answer = await thinker.ask(
    {
      task: "revise",
      notes: [
        { prompt: "revise-notes", lines },
        { prompt: "extract-words", lines: [words] },
      ],
      answer: z.object({ outdated: z.enum([NONE, ...lines]) }),
      maxTokens: 128,
    },
    signal,
  );
  return answer && (rivals[lines.indexOf(answer.outdated)] ?? null);
}

/** Undefined when the model's answer is unusable. `known` are the facts that hold where the words were said. */
export async function readTurn(
  thinker: Thinker,
  telling: Telling,
  known: FactRow[],
  signal: AbortSignal,
): Promise<Lesson | undefined> {
  const extracted = await askForFacts(thinker, telling, signal);
  if (!extracted) return undefined;
  const words = telling.statements.join(" ");
  const findings: Finding[] = [];
  const repeated = new Set<FactRow>();
  for (const proposal of extracted.facts.slice(0, MOST_FACTS)) {
    const content = proposal.fact.trim();
    if (!isBorneOut(content, telling) || findings.some((found) => implies(found.content, content))) continue;
    const dated = withDates(content, new Date(telling.at));
    const twin = known.find((fact) => implies(fact.content, dated) && implies(dated, fact.content));
    if (twin) repeated.add(twin);
    else findings.push({ content, scope: scopeFor(proposal, telling.playing) });
  }

  const rivals = rivalsOf(
    words,
    findings,
    known.filter((fact) => !repeated.has(fact)),
    telling.at,
  );
  const outdated = rivals.length > 0 ? await askWhichIsOutdated(thinker, words, rivals, signal) : null;
  if (outdated === undefined) return undefined;
  if (!outdated) return { findings, ended: [] };
  const [heir] = findings.toSorted(
    (a, b) => shareIn(outdated.content, b.content) - shareIn(outdated.content, a.content),
  );
  if (heir && !denies(heir.content))
    return {
      findings: findings.map((found) => (found === heir ? { ...found, supersedes: outdated } : found)),
      ended: [],
    };
  const hasEnded = tellsOfEnding(words) && shareIn(outdated.content, words) > 0;
  // "I am not vegan any more" is no fact of its own.
  return hasEnded
    ? { findings: findings.filter((found) => found !== heir), ended: [outdated] }
    : { findings, ended: [] };
}
