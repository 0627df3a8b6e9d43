import { once } from "node:events";
import { serveWorker } from "../../src/adapters/process/serve-worker.ts";

serveWorker(async (config) => {
  if (config === "broken") throw new Error("the file is cut short");
  return {
    pid: () => process.pid,
    async work(_, { signal, emit }) {
      emit(process.pid);
      await once(signal, "abort");
    },
  };
});
