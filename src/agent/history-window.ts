import type { PastMessage } from "../core/agent.ts";

/** Errs high for English, and is about right for scripts that take several bytes a letter. */
export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 3);

const PER_MESSAGE_TOKENS = 6;

const cost = ({ content, imageText, tools }: PastMessage) =>
  PER_MESSAGE_TOKENS + estimateTokens(content + (imageText ?? "") + (tools ? JSON.stringify(tools) : ""));

export interface WindowLimits {
  /** 0 for no limit. */
  messages: number;
  tokens: number;
}

/**
 * The latest messages within the limits. The chat is replayed from its start, and the window's own start
 * jumps well ahead each time that it overflows, so that many turns in a row share one cached prefix.
 */
export function historyWindow(history: PastMessage[], limits: WindowLimits): PastMessage[] {
  const most = limits.messages || Number.POSITIVE_INFINITY;
  const afterJump = most - Math.floor(limits.messages / 16) * 4;
  const costs = history.map(cost);
  let start = 0;
  let tokens = 0;
  for (const [index, messageTokens] of costs.entries()) {
    tokens += messageTokens;
    const tokenTarget = tokens > limits.tokens ? limits.tokens * 0.6 : limits.tokens;
    const countTarget = index + 1 - start > most ? afterJump : most;
    while (start <= index && (tokens > tokenTarget || index + 1 - start > countTarget))
      tokens -= costs[start++] ?? 0;
  }
  // Many chat templates refuse a conversation that opens with the assistant.
  while (history[start]?.role === "assistant") start++;
  return history.slice(start);
}
