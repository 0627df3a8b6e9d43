import { embeddingEngine } from "../adapters/embedding/engine.ts";
import { serveWorker } from "../adapters/process/serve-worker.ts";

serveWorker(embeddingEngine);
