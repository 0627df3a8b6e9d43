import { serveWorker } from "../adapters/process/serve-worker.ts";
import { synthesisEngine } from "../adapters/speech/synthesis/engine.ts";

serveWorker(synthesisEngine);
