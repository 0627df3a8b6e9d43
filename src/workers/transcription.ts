import { serveWorker } from "../adapters/process/serve-worker.ts";
import { transcriptionEngine } from "../adapters/speech/transcription/engine.ts";

serveWorker(transcriptionEngine);
