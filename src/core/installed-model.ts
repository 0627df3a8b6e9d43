import type { ModelJob } from "../protocol/models.ts";

export type ModelFormat = "gguf" | "moonshine" | "whisper" | "kokoro" | "piper" | "smart-turn" | "minilm";

export interface InstalledModel {
  id: string;
  name: string;
  format: ModelFormat;
  /**
   * A file for `gguf`, `smart-turn` and `piper` (whose `.onnx.json` lies beside it). For the others, a
   * folder laid out like the model's repository on the hub.
   */
  path: string;
  /** For a language model: whether it chooses tools well enough to be offered them. */
  callsTools?: boolean;
}

export interface InstalledModels {
  /** The model in use for a job. Quick enough to ask before every use. */
  find(job: ModelJob): Promise<InstalledModel | undefined>;
  /** As `find`, but throws a Fault that says how to get one. */
  require(job: ModelJob): Promise<InstalledModel>;
  /** Every installed model for the job, best first. */
  all(job: ModelJob): Promise<InstalledModel[]>;
}
