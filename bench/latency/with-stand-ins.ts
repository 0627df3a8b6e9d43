/** The server, taking its transcription and synthesis from the address that the peers use. */
import { readPcm16 } from "../../src/protocol/audio-frames.ts";
import { createEngines, type EngineOptions, type Engines } from "../../src/server/engines.ts";
import { dataFolder } from "../../src/server/folders.ts";
import { claimFolder } from "../../src/server/instance.ts";
import { serve } from "../../src/server/serve.ts";
import { pcmOf, SPEECH_RATE } from "../support/engine-server.ts";

const [, , enginesUrl] = process.argv;
const post = (path: string, body: RequestInit["body"]) => fetch(enginesUrl + path, { method: "POST", body });

function engines(options: EngineOptions): Engines {
  const real = createEngines(options);
  return {
    ...real,
    transcriber: {
      ...real.transcriber,
      warm: async () => {},
      transcribe: async (samples) =>
        ((await (await post("/transcribe", pcmOf(samples))).json()) as { text: string }).text,
    },
    synthesizer: {
      ...real.synthesizer,
      warm: async () => {},
      prepare: async () => true,
      synthesize: async (text) => ({
        samples: readPcm16(await (await post("/synthesize", JSON.stringify({ text }))).bytes()),
        sampleRate: SPEECH_RATE,
      }),
    },
  };
}

const claim = await claimFolder(dataFolder(process.env));
if (!claim) throw new Error("The data folder is in use.");
const server = await serve(claim, {
  host: "127.0.0.1",
  port: 0,
  env: process.env,
  log: console.error,
  engines,
});
process.once("SIGTERM", () => void server.close());
console.log(`Listening on ${server.url}`);
