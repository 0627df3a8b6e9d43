import { z } from "zod";
import { codeOf } from "../../core/fault.ts";
import type { PromptContext } from "../../core/feature.ts";
import { bareRequest } from "../../core/phrases.ts";
import { defineTool, plainOutcome, type Tool } from "../../core/tool.ts";
import { LIMITS } from "../../protocol/common.ts";
import { Category, type FactScope } from "../../protocol/memory.ts";
import type { Games } from "../playthroughs/games.ts";
import type { Recall } from "../recall/recall.ts";
import { coverage, keyTerms } from "../recall/search-terms.ts";
import { DUPLICATE_FACT, type Facts } from "./facts.ts";
import { ordersForgetting } from "./forget-phrase.ts";
import type { Forgetting } from "./forgetting.ts";
import { heldIn, samePlace } from "./places.ts";
import { placeFor } from "./refiling.ts";
import { factBeforeQuestion, factToRemember } from "./remember-phrase.ts";
import type { FactRow } from "./rows.ts";
import { normalise } from "./wording.ts";

interface Parts {
  facts: Facts;
  forgetting: Forgetting;
  recall: Recall;
  games: Games;
  now(): number;
}

const SCOPES = { player: "user", game: "game", playthrough: "session" } satisfies Record<string, FactScope>;

const FORGET =
  /^forget (?:that |about |what i (?:said|told you) about |the fact that )?(?!it$|that$|this$|about it$)(.+)$/i;
const FORGET_LAST = /^forget (?:that|what i just (?:said|told you))$/i;
/** Stands for the newest fact. */
const LAST = "the last thing";
const JUST_SAVED_MS = 5 * 60_000;

const EVERYTHING =
  /^(?:everything|all|it all)(?: (?:you know|i(?:'ve| have)? (?:said|told you)))?(?: about me)?$/i;

/** What the player's own words name as the thing to forget. */
const namedTerms = (request: string) =>
  keyTerms(request).filter((term) => !/^(forget|erase|delete|remove|memory|fact|note|want)$/.test(term));

const unpunctuated = (text: string) => text.replace(/[.!]+$/, "");

const remember = ({ facts, games }: Parts) =>
  defineTool({
    name: "remember",
    description: "Save one lasting fact that the player told you about themselves or their game.",
    args: z.object({
      fact: z.string().min(1).max(LIMITS.factChars),
      about: z
        .enum(["player", "game", "playthrough"])
        .optional()
        .describe("game holds in every playthrough of it"),
      category: Category.optional(),
      replaces: z.string().max(LIMITS.factChars).optional().describe("An older fact that this makes untrue"),
    }),
    effect: "write",
    match({ words }) {
      const fact = factToRemember(words);
      return fact ? { fact } : undefined;
    },
    askedFor: ({ fact }, { words }) =>
      /\b(?:remember|note|save)\b/i.test(words) || coverage(keyTerms(fact), words) >= 0.5,
    async run({ fact, about, category, replaces }, { turnId, chatId, words }) {
      const place = await placeFor(fact, about && SCOPES[about], games.here, games);
      const [same, ...params] = samePlace(place);
      const [older] = replaces
        ? await facts.where(`identity = ? AND ${same}`, normalise(replaces), ...params)
        : [];
      try {
        await facts.add(
          { content: fact, place, category, supersedes: older?.id },
          { source: "conversation", turnId, words: chatId ? undefined : words },
        );
        return { result: "Saved.", say: "Got it, I'll remember that.", chime: "memory_saved" };
      } catch (error) {
        if (codeOf(error) !== DUPLICATE_FACT) throw error;
        await facts.keepFromRecall(turnId);
        return { result: "Already saved.", say: "I already know that one." };
      }
    },
  });

function forget({ facts, forgetting, recall, games, now }: Parts): Tool {
  /** The facts that fit the description best; more than one when it does not tell them apart. */
  async function candidates(description: string): Promise<FactRow[]> {
    const [held, ...params] = heldIn(games.here);
    if (description === LAST) return facts.where(`${held} ORDER BY saved_at DESC LIMIT 1`, ...params);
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
    if (!ordersForgetting(words)) return false;
    const named = namedTerms(request);
    const said = await recall.messages(named.join(" "), 200);
    const told = said.filter(({ role, content }) => role === "user" && coverage(named, content) === 1);
    if (told.length > 0) await forgetting.said(told);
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
      if (!ordersForgetting(words)) return false;
      const justSaved = now() - target.saved_at < JUST_SAVED_MS;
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
      if (target) await forgetting.fact(target.id);
      else if (!wasSaid) return plainOutcome("I have nothing saved about that.");
      await forgetting.turn(turnId);
      return { result: "Deleted.", say: "Okay, I've forgotten that.", chime: "memory_removed" };
    },
  });
}

export const factTools = (parts: Parts): Tool[] => [remember(parts), forget(parts)];

/** Saves a fact that is told along with a question, which a model without tools would only answer. */
export const rememberingInPassing = (parts: Parts, logFault: (error: unknown) => void): PromptContext => ({
  heard(turn) {
    const fact = factBeforeQuestion(turn.words);
    if (fact) remember(parts).run({ fact }, turn).catch(logFault);
  },
});
