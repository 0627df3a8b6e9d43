import { stat } from "node:fs/promises";
import {
  ChatMLChatWrapper,
  type ChatWrapper,
  LlamaChat,
  type LlamaModel,
  readGgufFileInfo,
  resolveChatWrapper,
} from "node-llama-cpp";
import { Fault } from "../../../core/fault.ts";
import { openGraphics, openLlama } from "../../models/graphics.ts";

export interface LanguageConfig {
  path: string;
  /** Absent for one of the user's own models. */
  callsTools: boolean | undefined;
  /** 0 chooses by the model. */
  contextTokens: number;
  gpuShare: number;
  threads: number;
}

export interface Loaded {
  callsTools: boolean;
  contextTokens: number;
  device: string;
}

/** Context costs memory, and a model that is offered no tools has a much shorter prompt. */
const CONTEXT_TOKENS = { withTools: 8_192, withoutTools: 4_096, least: 512 };
/** Smaller files hold models that call tools when they should just talk. */
const LEAST_TOOL_MODEL_BYTES = 900e6;
/** Models with a running state, such as Qwen3.5, can only go back to a copy of it. Each takes tens of megabytes. */
const CHECKPOINTS = { max: 4, interval: false } as const;

async function readModelFile(path: string) {
  try {
    const { size: bytes } = await stat(path);
    const { metadata, tensorInfo = [] } = await readGgufFileInfo(path, {
      sourceType: "filesystem",
      spliceSplitFiles: false,
      logWarnings: false,
    });
    if (tensorInfo.some(({ fileOffset }) => fileOffset >= bytes)) throw new Error("its weights end early");
    return { template: metadata.tokenizer.chat_template ?? "", bytes };
  } catch (cause) {
    const advice = `${path} is not a whole GGUF language model. Download it again, or choose another in Settings.`;
    throw new Fault("input", "not_a_model", advice, { cause });
  }
}

/** The model's own prompt format, with thinking switched off: a spoken reply cannot wait for it. */
function promptFormatOf(model: LlamaModel): ChatWrapper {
  const customWrapperSettings = {
    qwen: { thoughts: "discourage" },
    gemma4: { reasoning: false },
    harmony: { reasoningEffort: "low" },
    jinjaTemplate: { reasoning: false },
  } as const;
  const options = { customWrapperSettings, warningLogs: false };
  const format = resolveChatWrapper(model, options);
  // The built-in ChatML format always opens with a start token, which SmolLM2 would then see twice.
  const addsStrayToken = format instanceof ChatMLChatWrapper && !model.tokens.shouldPrependBosToken;
  return addsStrayToken ? resolveChatWrapper(model, { ...options, type: "jinjaTemplate" }) : format;
}

export async function loadModel(config: LanguageConfig): Promise<{ chat: LlamaChat; loaded: Loaded }> {
  const { template, bytes } = await readModelFile(config.path);
  const callsTools = config.callsTools ?? (/\btools\b/.test(template) && bytes >= LEAST_TOOL_MODEL_BYTES);
  const automatic = callsTools ? CONTEXT_TOKENS.withTools : CONTEXT_TOKENS.withoutTools;
  const wantedTokens = Math.max(CONTEXT_TOKENS.least, config.contextTokens || automatic);

  const graphics = config.gpuShare > 0 ? await openGraphics() : undefined;
  const llama = graphics?.llama ?? (await openLlama(false));
  llama.maxThreads = config.threads;
  if (graphics) await llama.setVramCap(graphics.bytes * config.gpuShare);
  const model = await llama.loadModel({
    modelPath: config.path,
    gpuLayers: graphics ? { fitContext: { contextSize: wantedTokens } } : 0,
    // For the processor the weights are repacked, and a mapped file would stay in memory beside them.
    useMmap: graphics ? "auto" : false,
  });
  const contextSize = Math.min(wantedTokens, model.trainContextSize);
  const context = await model.createContext({ contextSize, threads: config.threads });
  const chat = new LlamaChat({
    contextSequence: context.getSequence({ checkpoints: CHECKPOINTS }),
    chatWrapper: promptFormatOf(model),
  });
  const device = graphics && model.gpuLayers > 0 ? graphics.name : `${config.threads} processor threads`;
  return { chat, loaded: { callsTools, contextTokens: context.contextSize, device } };
}
