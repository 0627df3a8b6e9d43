import { graphicsEngine } from "../adapters/models/graphics.ts";
import { serveWorker } from "../adapters/process/serve-worker.ts";

serveWorker(graphicsEngine);
