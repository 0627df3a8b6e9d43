import { serveWorker } from "../adapters/process/serve-worker.ts";
import { sightEngine } from "../adapters/sight/engine.ts";

serveWorker(sightEngine);
