import { address, number, text } from "../../core/settings.ts";

const BEST = "The best one installed";
export const DEFAULT_HUB = "https://huggingface.co";

export const modelSettings = {
  llm_model: text("", {
    group: "model",
    label: "Language model",
    help: "An embedded model's id, the path of a .gguf file, or a model's name on your server. Empty takes the best one installed, or the server's first.",
    env: ["LLM_MODEL", "OPENROUTER_MODEL"],
    placeholder: "Automatic",
  }),
  stt_model: text("", {
    group: "listening",
    label: "Speech recognition model",
    help: "The id of the model that writes down what you say. Empty takes the best one installed.",
    placeholder: BEST,
    level: "advanced",
  }),
  tts_model: text("", {
    group: "voice",
    label: "Voice model",
    help: "The id of the embedded model that speaks. Empty takes the best one installed.",
    placeholder: BEST,
    level: "advanced",
  }),
  turn_model: text("", {
    group: "listening",
    label: "End-of-turn model",
    help: "The id of the model that hears whether you have finished. Empty takes the best one installed.",
    placeholder: BEST,
    level: "advanced",
  }),
  embedding_model: text("", {
    group: "memory",
    label: "Search model",
    help: 'The id of the model that finds memories by their meaning. Empty takes the best one installed; "none" searches by words alone.',
    placeholder: BEST,
    level: "advanced",
  }),
  own_models_folder: text("", {
    group: "model",
    label: "Folder of your own models",
    help: "GGUF, Piper, Kokoro, Moonshine, Whisper and Smart Turn models in it are used before downloaded ones. Tagalong never changes this folder.",
    level: "advanced",
  }),
  hf_endpoint: address(DEFAULT_HUB, {
    group: "model",
    label: "Model hub",
    help: "Where models are downloaded from: Hugging Face, or a mirror of it.",
    level: "advanced",
  }),
  gpu_memory_share: number(
    0.5,
    { min: 0, max: 1, step: 0.05, slider: "percent" },
    {
      group: "model",
      label: "Share of graphics memory",
      help: "The most that the embedded language model may take; the game keeps the rest. At 0 it runs on the processor.",
      shownWhen: { key: "llm_provider", values: ["embedded"] },
    },
  ),
};
