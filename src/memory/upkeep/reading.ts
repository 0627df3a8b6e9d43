/** What one turn teaches. The model proposes, and only what the player's own words bear out is passed on. */
import { z } from "zod";
import type { Thinker } from "../../core/thinker.ts";
import type { FactScope } from "../../protocol/memory.ts";
import { withDates } from "../facts/dates.ts";
import { guessCategory, guessScope } from "../facts/filing.ts";
import type { FactRow } from "../facts/rows.ts";
import { denies, implies, isGrounded, shareIn } from "./grounding.ts";
import { doubtOf, tellsOfEnding } from "./outdating.ts";
import { statementsIn } from "./statements.ts";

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
/** The only words that a fact may add to the player's: they join its parts, and name nothing. */
const JOINING =
  /\b(?:(?:own|work|live|play|use|like|love|prefer|want|plan|need|reach|defeat)(?:s|e?d|ing)?|name|using|living|planning|going|been|years? old)\b/gi;
const MOST_RIVALS = 2;

const Extracted = z.object({
  facts: z.array(
    z.object({ fact: z.string(), about: z.enum(["game progress", "play style", "real life", "small talk"]) }),
  ),
});
const Verdict = z.object({ note: z.enum(["outdated", "still true"]) });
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
    isGrounded(fact.replace(JOINING, ""), `${question ?? ""} ${words}`, 1) &&
    (denies(fact) ? denies(words) : !denies(closest))
  );
}

function scopeFor({ fact, about }: Proposal, playing: boolean): FactScope {
  const guess = guessScope(fact, playing);
  // The words alone cannot tell the player's brother from their character's.
  if (playing && about === "game progress" && ["family", "work"].includes(guessCategory(fact, guess)))
    return "session";
  if (!playing || guess !== "session") return guess;
  return about === "real life" ? "user" : about === "play style" ? "game" : guess;
}

/** Known facts that the words could have made untrue, likeliest first. Only the player ends a boundary or a pinned fact. */
const rivalsOf = (statements: string[], known: FactRow[], at: number): FactRow[] =>
  known
    .filter((fact) => !fact.pinned && fact.category !== "boundaries" && fact.at < at)
    .map((fact) => ({ fact, doubt: Math.max(...statements.map((said) => doubtOf(fact.content, said))) }))
    .filter(({ doubt }) => doubt > 0)
    .sort((a, b) => b.doubt - a.doubt)
    .slice(0, MOST_RIVALS)
    .map(({ fact }) => fact);

/** Undefined when the answer is unusable; null when every rival still holds. */
async function askWhichIsOutdated(thinker: Thinker, words: string, rivals: FactRow[], signal: AbortSignal) {
  // One at a time: a small model that is shown a list says that all of it holds.
  for (const rival of rivals) {
    const notes = [
      { prompt: "revise-notes", lines: [rival.content.slice(0, MOST_FACT_CHARS).toWellFormed()] },
      { prompt: "extract-words", lines: [words] },
    ];
    const verdict = await thinker.ask({ task: "revise", notes, answer: Verdict, maxTokens: 64 }, signal);
    if (verdict?.note !== "still true") return verdict && rival;
  }
  return null;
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
    if (proposal.about === "small talk") continue;
    const content = proposal.fact.trim();
    if (!isBorneOut(content, telling) || findings.some((found) => implies(found.content, content))) continue;
    const dated = withDates(content, new Date(telling.at));
    const twin = known.find((fact) => implies(fact.content, dated) && implies(dated, fact.content));
    if (twin) repeated.add(twin);
    else findings.push({ content, scope: scopeFor(proposal, telling.playing) });
  }

  const rivals = rivalsOf(
    telling.statements,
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
