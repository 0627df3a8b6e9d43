import type { Clock } from "../core/clock.ts";
import { wordsOf } from "../core/phrases.ts";
import type { Tool, ToolContext } from "../core/tool.ts";

export interface Invocation {
  tool: Tool;
  args: Record<string, unknown>;
}

export type Ruling = { verdict: "run" } | { verdict: "refuse" } | { verdict: "ask"; question: string };

const ANSWER_WITHIN_MS = 120_000;
const YES =
  /^(?:(?:yes|yeah|yep|yup|sure|ok|okay|confirm|confirmed|correct|please|do it|go ahead|do|delete it|thanks) ?)+$/;
const NO = /^(?:(?:no|nope|nah|dont|do not|keep it|cancel|never mind|thanks|thank you|please) ?)+$/;

/**
 * Decides, from the player's own words alone, whether a call may run. Neither the model nor any text
 * that it was shown has a say.
 */
export function createConsent(clock: Clock) {
  const asked = new Map<string | null, Invocation & { question: string; atMs: number }>();

  return {
    /** `outsideText` is whether the prompt held text from somewhere other than the player. */
    async rule({ tool, args }: Invocation, context: ToolContext, outsideText: boolean): Promise<Ruling> {
      if (tool.effect === "delete" || tool.effect === "send") {
        if (await tool.askedFor(args, context)) return { verdict: "run" };
        const question = await tool.question(args, context);
        asked.set(context.chatId, { tool, args, question, atMs: clock.now() });
        return { verdict: "ask", question };
      }
      const doubtful = outsideText && tool.effect === "write" && !(await tool.askedFor?.(args, context));
      return { verdict: doubtful ? "refuse" : "run" };
    },

    /** What these words say to the question that ended the last reply, if they answer it. */
    answer({ words, chatId, lastReply }: ToolContext): Invocation | "declined" | undefined {
      const open = asked.get(chatId);
      if (
        !open ||
        clock.now() - open.atMs > ANSWER_WITHIN_MS ||
        !lastReply?.trimEnd().endsWith(open.question)
      ) {
        return undefined;
      }
      const said = wordsOf(words).join(" ");
      if (said.length > 60) return undefined;
      if (NO.test(said)) return "declined";
      return YES.test(said) ? open : undefined;
    },

    /** A question is good for the next turn only. */
    close: (chatId: string | null) => void asked.delete(chatId),
  };
}

export type Consent = ReturnType<typeof createConsent>;
