/** The edits that a model proposes for a few facts of one place, less those that could lose or bend anything. */
import { z } from "zod";
import type { Thinker } from "../../core/thinker.ts";
import { LIMITS } from "../../protocol/common.ts";
import { Category } from "../../protocol/memory.ts";
import { localDate } from "../facts/dates.ts";
import { guessCategory } from "../facts/filing.ts";
import { scopeOf } from "../facts/places.ts";
import type { FactRow } from "../facts/rows.ts";
import { normalise } from "../facts/wording.ts";
import { implies, isGrounded, stemsOf } from "./grounding.ts";
import { tellsOfChange } from "./outdating.ts";

export type Edit =
  | { kind: "change"; fact: FactRow; content?: string; category?: Category }
  /** `into` says the same, once it has taken `content`. */
  | { kind: "merge"; fact: FactRow; into: FactRow; content?: string }
  | { kind: "remove"; fact: FactRow; because: FactRow[] };

const Proposed = z.object({
  merge: z.array(z.object({ first: z.int(), second: z.int(), text: z.string() })),
  remove: z.array(z.int()),
  reword: z.array(z.object({ note: z.int(), text: z.string() })),
  recategorise: z.array(z.object({ note: z.int(), category: Category })),
});

/** Where a fact lands when its words say nothing of its kind. */
const CATCH_ALLS: Category[] = ["events", "preferences"];
const PAST = /\b(?:was|were|had|used to|did)\b/i;

const restates = (text: string, { content }: FactRow) =>
  implies(text, content) &&
  PAST.test(text) === PAST.test(content) &&
  tellsOfChange(text) === tellsOfChange(content);
const saysTheSame = (text: string, fact: FactRow) => restates(text, fact) && implies(fact.content, text);

/** "My sister has a dog" has every term of "I have a dog", but another subject. */
const startAlike = (one: string, other: string) => stemsOf(one)[0] === stemsOf(other)[0];

function merging(first: FactRow, second: FactRow, text: string): Edit | undefined {
  if (first === second) return undefined;
  if (saysTheSame(second.content, first)) return { kind: "merge", fact: first, into: second };
  const keepsBoth = text.length <= LIMITS.factChars && restates(text, first) && restates(text, second);
  const addsNothing = isGrounded(text, `${first.content} ${second.content}`, 1);
  const related = startAlike(first.content, second.content);
  // Two values of one thing, such as two levels, do not make one fact.
  const counted = [first, second].every(({ content }) => /\d/.test(content));
  return keepsBoth && addsNothing && related && !counted
    ? { kind: "merge", fact: first, into: second, content: text }
    : undefined;
}

/** A fact goes only if another says it too, or if it is a plan that has been carried out or whose day has passed. */
function removal(fact: FactRow, others: FactRow[], today: string): Edit | undefined {
  const twin = others.find((other) => saysTheSame(other.content, fact));
  if (twin) return { kind: "merge", fact, into: twin };
  if (fact.category !== "plans") return undefined;
  const dates = fact.content.match(/(?<!(?:week|weekend) of )\d{4}-\d\d-\d\d/g) ?? [];
  if (dates.length > 0 && dates.every((date) => date < today)) return { kind: "remove", fact, because: [] };
  const aim = fact.content.replace(/^.*?\b(?:to|will)\b/i, "");
  const deed = others.find(
    ({ at, category, content }) =>
      at > fact.at && category === "events" && startAlike(aim, content) && implies(content, aim),
  );
  return deed && { kind: "remove", fact, because: [deed] };
}

/** The fact's own words must point to the new category. */
function recategorising(fact: FactRow, category: Category): Edit | undefined {
  const fits = category !== fact.category && category === guessCategory(fact.content, scopeOf(fact));
  return fits && (CATCH_ALLS.includes(fact.category) || !CATCH_ALLS.includes(category))
    ? { kind: "change", fact, category }
    : undefined;
}

/** `group` is oldest first. No fact is in two of the edits. */
export async function proposeEdits(
  thinker: Thinker,
  group: FactRow[],
  now: number,
  signal: AbortSignal,
): Promise<Edit[]> {
  const today = localDate(new Date(now));
  const notes = [
    { prompt: "today", lines: [today] },
    {
      prompt: "tidy-notes",
      lines: group.map(({ content, category }, index) => `${index + 1}. ${content} (${category})`),
    },
  ];
  const proposed = await thinker.ask({ task: "tidy", notes, answer: Proposed, maxTokens: 400 }, signal);
  if (!proposed) return [];

  const free = new Map(group.map((fact, index) => [index + 1, fact]));
  const edits: Edit[] = [];
  function consider(numbers: number[], judge: (...facts: FactRow[]) => Edit | undefined) {
    const facts = numbers.flatMap((number) => free.get(number) ?? []);
    const edit = facts.length === numbers.length && judge(...facts);
    if (!edit) return;
    edits.push(edit);
    // A fact that stays as it is may take in several others.
    const rewritten = edit.kind === "merge" && edit.content ? [edit.into] : [];
    for (const fact of [edit.fact, ...rewritten]) free.delete(group.indexOf(fact) + 1);
  }
  const isRelied = (fact: FactRow) => edits.some((edit) => edit.kind === "merge" && edit.into === fact);

  for (const { first, second, text } of proposed.merge)
    consider(
      [first, second].sort((a, b) => a - b),
      (older, newer) => merging(older, newer, text.trim()),
    );
  for (const number of proposed.remove)
    consider([number], (fact) =>
      isRelied(fact)
        ? undefined
        : removal(
            fact,
            [...free.values()].filter((other) => other !== fact),
            today,
          ),
    );
  for (const { note, text } of proposed.reword)
    consider([note], (fact) => {
      const better = text.length <= fact.content.length && normalise(text) !== fact.identity;
      return better && saysTheSame(text, fact) ? { kind: "change", fact, content: text } : undefined;
    });
  for (const { note, category } of proposed.recategorise)
    consider([note], (fact) => recategorising(fact, category));
  return edits;
}
