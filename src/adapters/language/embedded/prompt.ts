import type { ChatHistoryItem, ChatModelFunctions, LlamaChat, LlamaModel, Token } from "node-llama-cpp";
import type { ModelRequest } from "../../../core/chat-model.ts";
import { functionsOf, historyOf, mapText } from "./history.ts";

export interface Prompt {
  history: ChatHistoryItem[];
  functions: ChatModelFunctions | undefined;
  tokens: Token[];
  /** How many of the tokens come before the player's last message. The next request will share those. */
  stableTokens: number;
}

const WORD_JOINER = "\u2060";

/**
 * Control tokens are never read out of plain text, but llama.cpp does read a model's added markers there,
 * such as Qwen's <tool_response>. An invisible character inside keeps them text.
 */
export function keepAsText(model: LlamaModel, text: string): string {
  const markers = [...new Set(model.tokenize(text, false))]
    .filter((token) => model.getTokenAttributes(token).userDefined)
    .map((token) => model.detokenize([token], true))
    .filter((marker) => marker.trim().length > 1);
  return markers.reduce(
    (safe, marker) => safe.replaceAll(marker, () => marker.slice(0, 1) + WORD_JOINER + marker.slice(1)),
    text,
  );
}

export function promptOf({ model, chatWrapper }: LlamaChat, request: ModelRequest): Prompt {
  const functions = functionsOf(request.tools);
  const tokensOf = (chatHistory: ChatHistoryItem[]) =>
    chatWrapper
      .generateContextState({ chatHistory, availableFunctions: functions, documentFunctionParams: true })
      .contextText.tokenize(model.tokenizer);

  const history = mapText(historyOf(request), (text) => keepAsText(model, text));
  const tokens = tokensOf(history);
  const lastUser = history.findLastIndex(({ type }) => type === "user");
  const before = history.slice(0, Math.max(0, lastUser));
  const other = tokensOf([...before, { type: "user", text: WORD_JOINER }, { type: "model", response: [] }]);
  const differsAt = tokens.findIndex((token, index) => token !== other[index]);
  return { history, functions, tokens, stableTokens: Math.max(0, differsAt) };
}
