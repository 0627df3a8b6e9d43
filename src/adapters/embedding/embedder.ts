import type { Embedder } from "../../core/embedder.ts";
import type { InstalledModel, InstalledModels } from "../../core/installed-model.ts";
import { superviseWorker } from "../process/supervise-worker.ts";
import type { EmbeddingCalls, EmbeddingConfig } from "./engine.ts";

export interface ManagedEmbedder extends Embedder {
  close(): void;
}

export function createEmbedder(models: InstalledModels): ManagedEmbedder {
  /** Kept from `load`, since looking at the disk takes longer than a turn can wait. */
  let model: InstalledModel | undefined;
  let closed = false;
  const worker = superviseWorker<EmbeddingConfig, EmbeddingCalls>({
    label: "search",
    entry: "embedding",
    lowPriority: true,
    config: async () => ({ path: (model ?? (await models.require("embedding"))).path }),
  });

  return {
    installed: async () => (await models.find("embedding")) !== undefined,
    async load() {
      model = await models.find("embedding");
      if (model && !closed) return worker.start().then(() => true);
      worker.stop();
      return false;
    },
    embed: (text, signal) => worker.call("embed", text, { signal }),
    close() {
      closed = true;
      worker.stop();
    },
  };
}
