import { convertEngine } from "../adapters/models/convert/engine.ts";
import { serveWorker } from "../adapters/process/serve-worker.ts";

serveWorker(convertEngine);
