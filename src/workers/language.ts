import { languageEngine } from "../adapters/language/embedded/engine.ts";
import { serveWorker } from "../adapters/process/serve-worker.ts";

serveWorker(languageEngine);
