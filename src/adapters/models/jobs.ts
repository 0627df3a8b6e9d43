import type { ModelJob } from "../../protocol/models.ts";
import type { modelSettings } from "./settings.ts";

interface Job {
  label: string;
  /** The setting that pins its model. */
  setting: keyof typeof modelSettings & `${string}_model`;
  optional: boolean;
}

export const JOBS: Record<ModelJob, Job> = {
  language: { label: "Language", setting: "llm_model", optional: false },
  transcription: { label: "Speech recognition", setting: "stt_model", optional: false },
  synthesis: { label: "Voice", setting: "tts_model", optional: false },
  turn: { label: "End of turn", setting: "turn_model", optional: true },
  embedding: { label: "Search by meaning", setting: "embedding_model", optional: true },
};
