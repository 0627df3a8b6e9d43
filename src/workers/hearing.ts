import { hearingEngine } from "../adapters/hearing/engine.ts";
import { serveWorker } from "../adapters/process/serve-worker.ts";

serveWorker(hearingEngine);
