import { createEmbedder } from "../adapters/embedding/embedder.ts";
import { createHearing } from "../adapters/hearing/index.ts";
import { createChatModel } from "../adapters/language/index.ts";
import { createModelLibrary } from "../adapters/models/library.ts";
import { createTextReader } from "../adapters/sight/index.ts";
import { createSynthesizer } from "../adapters/speech/synthesizer.ts";
import { createTranscriber } from "../adapters/speech/transcriber.ts";
import type { Outbound } from "../core/outbound.ts";
import type { Settings } from "../core/settings.ts";
import type { ModelJob } from "../protocol/models.ts";
import type { BuiltInSettings } from "./settings/declared.ts";

export interface EngineOptions {
  folder: string;
  settings: Settings<BuiltInSettings>;
  outbound: Outbound;
  onModelsChange(): void;
}

export type Engines = ReturnType<typeof createEngines>;

/** Everything that runs a model. Nothing is loaded until it is used or warmed. */
export function createEngines({ folder, settings, outbound, onModelsChange }: EngineOptions) {
  function neededJobs(): ModelJob[] {
    const { llm_provider, tts_provider, embedding_model } = settings.current;
    return [
      ...(llm_provider === "embedded" ? (["language"] as const) : []),
      "transcription",
      ...(tts_provider === "embedded" ? (["synthesis"] as const) : []),
      "turn",
      ...(embedding_model === "none" ? [] : (["embedding"] as const)),
    ];
  }
  const models = createModelLibrary({ folder, settings, outbound, neededJobs, onChange: onModelsChange });
  const parts = { models, settings, outbound };
  return {
    models,
    language: createChatModel(parts),
    transcriber: createTranscriber({ ...parts, wakePhrase: () => settings.current.wake_word_phrase }),
    synthesizer: createSynthesizer(parts),
    hearing: createHearing(parts),
    reader: createTextReader(),
    embedder: createEmbedder(models),
  };
}
