import { z } from "zod";
import { codeOf } from "../core/fault.ts";
import { bareRequest } from "../core/phrases.ts";
import { defineTool, plainOutcome, type Tool } from "../core/tool.ts";
import { LIMITS } from "../protocol/common.ts";
import type { Fact } from "../protocol/memory.ts";
import { DUPLICATE_FACT, type Facts } from "./facts.ts";
import type { Recall } from "./recall.ts";
import { factToRemember } from "./remember-phrase.ts";
import { coverage, keyTerms } from "./search-terms.ts";

const FORGET =
  /^forget (?:that |about |what i (?:said|told you) about |the fact that )?(?!it$|that$|this$|about it$)(.+)$/i;
const FORGET_LAST = /^forget (?:that|what i just (?:said|told you))$/i;
const ASKS_TO_FORGET =
  /(?<!(?:\bi|n't|\bdont|\bnot|\bnever|\balways|\boften|\bto|\bwe) (?:ever )?)\b(?:forget|erase)\b|\b(?:delete|remove)\b.*\b(?:memory|memories|fact|note)\b|\byou to forget\b/i;
/** Stands for the newest fact. */
const LAST = "the last thing";
const JUST_SAVED_MS = 5 * 60_000;

const EVERYTHING =
  /^(?:everything|all|it all)(?: (?:you know|i(?:'ve| have)? (?:said|told you)))?(?: about me)?$/i;

/** What the player's own words name as the thing to forget. */
const namedTerms = (request: string) =>
  keyTerms(request).filter((term) => !/^(forget|erase|delete|remove|memory|fact|note|want)$/.test(term));

const sentence = (text: string) => text.replace(/^./u, (first) => first.toUpperCase());
const unpunctuated = (text: string) => text.replace(/[.!]+$/, "");

const remember = (facts: Facts) =>
  defineTool({
    name: "remember",
    description: "Save one lasting fact that the player told you about themselves or their game.",
    args: z.object({ fact: z.string().min(1).max(LIMITS.factChars) }),
    effect: "write",
    match({ words }) {
      const fact = factToRemember(words);
      return fact ? { fact } : undefined;
    },
    askedFor: ({ fact }, { words }) =>
      /\b(?:remember|note|save)\b/i.test(words) || coverage(keyTerms(fact), words) >= 0.5,
    async run({ fact }, { turnId }) {
      try {
        await facts.add({ content: fact }, { source: "conversation", turnId });
        return { result: "Saved.", say: "Got it, I'll remember that.", chime: "memory_saved" };
      } catch (error) {
        if (codeOf(error) !== DUPLICATE_FACT) throw error;
        await facts.keepFromRecall(turnId);
        return { result: "Already saved.", say: "I already know that one." };
      }
    },
  });

function forget(facts: Facts, recall: Recall, now: () => Date): Tool {
  /** The facts that fit the description best; more than one when it does not tell them apart. */
  async function candidates(description: string): Promise<Fact[]> {
    if (description === LAST) return facts.general(1);
    if (EVERYTHING.test(description)) return [];
    const terms = keyTerms(description);
    const scored = (await recall.facts(description, 10)).map((fact) => ({
      fact,
      fit: coverage(terms, fact.content),
    }));
    const best = Math.max(0.5, ...scored.map(({ fit }) => fit));
    return scored.filter(({ fit }) => fit === best).map(({ fact }) => fact);
  }

  /** Things merely said come back in later prompts too, so they must stop. Goes by the player's words alone. */
  async function stopRecalling(words: string): Promise<boolean> {
    const request = bareRequest(words);
    if (!ASKS_TO_FORGET.test(request)) return false;
    const named = namedTerms(request);
    const said = await recall.messages(named.join(" "), 200);
    const told = said.filter(({ role, content }) => role === "user" && coverage(named, content) === 1);
    for (const { turn } of told) await facts.keepFromRecall(turn);
    return told.length > 0;
  }

  return defineTool({
    name: "forget",
    description: "Delete one saved fact, when the player asks you to forget it.",
    args: z.object({ fact: z.string().min(1).max(LIMITS.factChars).describe("The fact, as it was saved") }),
    effect: "delete",
    match({ words }) {
      const request = bareRequest(words);
      const fact = FORGET_LAST.test(request) ? LAST : FORGET.exec(request)?.[1];
      // "Forget the boss, where is the shop?" changes the subject.
      return fact && !/[,.;!?] /.test(fact) ? { fact } : undefined;
    },
    async askedFor({ fact }, { words, lastReply }) {
      const [target] = await candidates(fact);
      if (!target) return true;
      const request = bareRequest(words);
      if (!ASKS_TO_FORGET.test(request)) return false;
      const justSaved = now().getTime() - Date.parse(target.saved_at) < JUST_SAVED_MS;
      if (FORGET_LAST.test(request))
        return fact === LAST && justSaved && /\bremember\b/i.test(lastReply ?? "");
      return coverage(namedTerms(request), target.content) > 0.5;
    },
    async question({ fact }) {
      const [target] = await candidates(fact);
      return `Should I forget "${unpunctuated(target?.content ?? fact)}"?`;
    },
    async run({ fact }, { turnId, words }) {
      await facts.keepFromRecall(turnId);
      if (EVERYTHING.test(fact))
        return plainOutcome("I forget one thing at a time. My Memory page lists all that I know.");
      const [target, rival] = await candidates(fact);
      if (target && rival)
        return plainOutcome(
          `Which one: "${unpunctuated(target.content)}", or "${unpunctuated(rival.content)}"? Say "forget" and then the fact.`,
        );
      const wasSaid = await stopRecalling(words);
      if (target) await facts.forget(target.id);
      else if (!wasSaid) return plainOutcome("I have nothing saved about that.");
      return { result: "Deleted.", say: "Okay, I've forgotten that.", chime: "memory_removed" };
    },
  });
}

const recallTool = (facts: Facts, recall: Recall) =>
  defineTool({
    name: "recall",
    description: "Search saved facts and earlier chats for something the player mentioned before.",
    args: z.object({ query: z.string().max(500) }),
    effect: "read",
    match({ words }) {
      const topic = /^what do you (?:remember(?: about (.+))?|know about me)$/i.exec(bareRequest(words));
      return topic ? { query: topic[1] ?? "" } : undefined;
    },
    async run({ query }, { chatId }) {
      const hits =
        keyTerms(query).length > 0 ? await recall.search(query, 6, chatId) : await facts.general(6);
      const found = hits.map((hit) => ({
        from: "role" in hit && hit.role === "assistant" ? "you" : "the player",
        text: hit.content.slice(0, 400),
      }));
      const told = found.filter(({ from }) => from === "the player").slice(0, 3);
      const quotes = told.map(({ text }) => `"${sentence(unpunctuated(text))}."`).join(" ");
      return {
        result: found.length > 0 ? JSON.stringify(found) : "Nothing found.",
        say: quotes ? `You told me: ${quotes}` : "I don't remember anything about that yet.",
        chime: "search",
      };
    },
  });

export const memoryTools = (facts: Facts, recall: Recall, now: () => Date): Tool[] => [
  remember(facts),
  forget(facts, recall, now),
  recallTool(facts, recall),
];
