import { randomUUID } from "node:crypto";
import type { LlamaChat, LlamaChatResponseChunk, LlamaContextSequence } from "node-llama-cpp";
import type { ModelEvent, ModelRequest } from "../../../core/chat-model.ts";
import { Fault } from "../../../core/fault.ts";
import type { CallContext } from "../../process/messages.ts";
import { grammarSchema } from "./history.ts";
import { type LanguageConfig, type Loaded, loadModel } from "./load.ts";
import { type Prompt, promptOf } from "./prompt.ts";
import { createSideChat } from "./side-chat.ts";

export interface Usage {
  promptTokens: number;
  /** The part of the prompt that was not cached. */
  evaluatedTokens: number;
}

/** A prompt is read in steps of about this long, since an abort can only be noticed between two. */
const STEP_MS = 200;
const STEP_TOKENS = { least: 16, most: 512 };
const LEAST_REPLY_TOKENS = 32;
const MOST_CALLS = 4;

type ReplyRequest = ModelRequest & { temperature?: number };

const SPEECH_SAMPLING = {
  topK: 20,
  topP: 0.9,
  minP: 0.05,
  // Penalising single tokens bends the names and numbers that a reply must repeat. DRY stops only long runs.
  repeatPenalty: false,
  dryRepeatPenalty: { strength: 0.8, allowedLength: 6, lastTokens: 128 },
} as const;
const JSON_SAMPLING = { temperature: 0, repeatPenalty: false } as const;

/** Brings the cache up to `end` tokens of the prompt. What was read before an abort stays cached. */
async function readPrompt(
  sequence: LlamaContextSequence,
  { tokens, stableTokens }: Prompt,
  end: number,
  { signal, emit }: CallContext<null>,
): Promise<void> {
  await sequence.adaptStateToTokens(tokens.slice(0, -1), false);
  let step = STEP_TOKENS.least;
  while (sequence.nextTokenIndex < end) {
    signal.throwIfAborted();
    const from = sequence.nextTokenIndex;
    const stop = sequence.needsCheckpoints && from < stableTokens ? stableTokens : end;
    const to = Math.min(from + step, stop);
    const startedAt = performance.now();
    await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(from, to));
    const affordable = ((to - from) * STEP_MS) / (performance.now() - startedAt);
    // llama.cpp's fast paths take whole groups of rows.
    const groups = Math.max(1, Math.floor(affordable / STEP_TOKENS.least));
    step = Math.min(STEP_TOKENS.most, groups * STEP_TOKENS.least);
    if (to === stableTokens) await sequence.takeCheckpoint();
    // Tells the supervisor that a long prompt is no stall.
    emit(null);
  }
}

function roomAfter({ tokens }: Prompt, chat: LlamaChat): number {
  const contextTokens = chat.context.contextSize;
  const room = contextTokens - tokens.length - 2;
  if (room >= LEAST_REPLY_TOKENS) return room;
  const advice = `This conversation takes ${tokens.length} tokens, and the model has room for ${contextTokens}. Send less, start a new chat, or raise the context size in Settings.`;
  throw new Fault("too_large", "context_overflow", advice);
}

async function measured({ sequence }: LlamaChat, prompt: Prompt, work: () => Promise<void>): Promise<Usage> {
  const before = sequence.tokenMeter.usedInputTokens;
  await work();
  return {
    promptTokens: prompt.tokens.length,
    evaluatedTokens: sequence.tokenMeter.usedInputTokens - before,
  };
}

async function write(
  chat: LlamaChat,
  request: ReplyRequest,
  prompt: Prompt,
  { signal, emit }: CallContext<ModelEvent>,
) {
  const { replySchema } = request;
  const manner = replySchema
    ? {
        ...JSON_SAMPLING,
        grammar: await chat.model.llama.createGrammarForJsonSchema(grammarSchema(replySchema) as never),
      }
    : {
        ...SPEECH_SAMPLING,
        temperature: request.temperature,
        functions: prompt.functions,
        documentFunctionParams: true,
        maxParallelFunctionCalls: MOST_CALLS,
      };
  const { functionCalls } = await chat.generateResponse(prompt.history, {
    ...manner,
    signal,
    maxTokens: Math.min(request.maxTokens, roomAfter(prompt, chat)),
    budgets: { thoughtTokens: 0 },
    onResponseChunk({ type, text }: LlamaChatResponseChunk) {
      if (text) emit({ type: type === "segment" ? "reasoning" : "text", text });
    },
  });
  for (const { functionName: name, params } of functionCalls ?? []) {
    emit({ type: "tool_call", call: { id: `call_${randomUUID().slice(0, 8)}`, name, args: params ?? {} } });
  }
}

function reply(
  chat: LlamaChat,
  request: ReplyRequest,
  context: CallContext<ModelEvent | null>,
): Promise<Usage> {
  // A grammar for the reply leaves no way to call a tool.
  const prompt = promptOf(chat, request.replySchema ? { ...request, tools: [] } : request);
  roomAfter(prompt, chat);
  return measured(chat, prompt, async () => {
    await readPrompt(chat.sequence, prompt, prompt.tokens.length - 1, context);
    await write(chat, request, prompt, context);
  });
}

export function languageCalls(chat: LlamaChat, loaded: Loaded) {
  const onTheSide = createSideChat(chat);
  return {
    describe: (_: null): Loaded => loaded,
    /** Reads all that a next message from the player would follow. */
    warm(request: ModelRequest, context: CallContext<null>): Promise<Usage> {
      const asked = request.messages.at(-1)?.role === "user" && request.messages.at(-1)?.content;
      const messages = request.messages.filter(({ role, content }) => role !== "user" || content);
      const prompt = promptOf(chat, {
        ...request,
        messages: asked ? messages : [...messages, { role: "user", content: "?" }],
      });
      roomAfter(prompt, chat);
      const end = asked ? prompt.tokens.length - 1 : prompt.stableTokens;
      return measured(chat, prompt, () => readPrompt(chat.sequence, prompt, end, context));
    },
    reply: (request: ReplyRequest, context: CallContext<ModelEvent | null>): Promise<Usage> =>
      request.background ? onTheSide((side) => reply(side, request, context)) : reply(chat, request, context),
  };
}

export async function languageEngine(config: LanguageConfig) {
  const { chat, loaded } = await loadModel(config);
  return languageCalls(chat, loaded);
}

export type LanguageCalls = ReturnType<typeof languageCalls>;
