import { join } from "node:path";
import type { ModelMessage } from "../../src/core/chat-model.ts";
import { SPEECH_RATE, type Stages, scripted, serveStages } from "../support/engine-server.ts";
import {
  type Choices,
  type OpenEngines,
  openEngines,
  provideModels,
  WORDS_ALONE,
} from "../support/engines.ts";
import type { Clip } from "./clips.ts";
import { type Cue, measure, type Outcome } from "./driver.ts";
import type { StartSide } from "./side.ts";
import { BASELINE_WAIT_MS, baseline, peer, tagalong } from "./sides.ts";

export interface Comparison {
  title: string;
  sides: { name: string; outcomes: Outcome[] }[];
}

const FIRST_TOKEN_MS = 200;
const TOKEN_MS = 25;
const SECONDS_A_LETTER = 0.06;
const BASELINE = `Wait ${BASELINE_WAIT_MS.toLocaleString("en")} ms`;

const remoteModel = (url: string): Choices => ({
  llm_provider: "custom",
  custom_openai_base_url: `${url}/v1`,
});

const realSpeech = ({ transcriber, synthesizer }: OpenEngines): Omit<Stages, "reply"> => ({
  transcribe: (samples) => transcriber.transcribe(samples),
  synthesize: (text) => synthesizer.synthesize(text, { speed: 1, language: "en" }),
});

async function compare(
  title: string,
  starts: Record<string, StartSide>,
  clips: Clip[],
  cue: Cue,
  only?: RegExp,
) {
  const sides = [];
  for (const [name, start] of Object.entries(starts)) {
    if (only && !only.test(name)) continue;
    console.error(`${title}: ${name}, ${clips.length} turns`);
    sides.push({ name, outcomes: await measure(start, clips, cue) });
  }
  return { title, sides };
}

const newCue = (): Cue => ({ clip: undefined, startedAt: 0 });

export async function withStandIns(clips: Clip[], only?: RegExp): Promise<Comparison> {
  const cue = newCue();
  using server = await serveStages({
    transcribe: async () =>
      cue.clip?.transcripts.findLast(({ fromMs }) => cue.startedAt + fromMs <= performance.now())?.text ?? "",
    reply: () => scripted(cue.clip?.reply ?? "", 0, 0),
    synthesize: async (text) => ({
      samples: new Float32Array(Math.round(text.length * SECONDS_A_LETTER * SPEECH_RATE)).map(
        (_, index) => 0.1 * Math.cos(index / 10),
      ),
      sampleRate: SPEECH_RATE,
    }),
  });
  const command = [join(import.meta.dirname, "with-stand-ins.ts"), server.url];
  const sides = {
    Tagalong: tagalong(remoteModel(server.url), command),
    "Tagalong, words alone": tagalong({ ...remoteModel(server.url), ...WORDS_ALONE }, command),
    "LiveKit Agents": peer("livekit", server.url),
  };
  return await compare("Instant stand-ins", sides, clips, cue, only);
}

export async function withRealSpeech(clips: Clip[], only?: RegExp): Promise<Comparison> {
  const cue = newCue();
  await using engines = openEngines();
  const stages = {
    ...realSpeech(engines),
    reply: () => scripted(cue.clip?.reply ?? "", FIRST_TOKEN_MS, TOKEN_MS),
  };
  using server = await serveStages(stages);
  const sides = {
    Tagalong: tagalong(remoteModel(server.url)),
    "Tagalong, words alone": tagalong({ ...remoteModel(server.url), ...WORDS_ALONE }),
    pipecat: peer("pipecat", server.url),
    [BASELINE]: baseline(stages, engines),
  };
  return await compare("Real speech engines, scripted model", sides, clips, cue, only);
}

export async function withRealModel(clips: Clip[], llm_model: string, only?: RegExp): Promise<Comparison> {
  await provideModels(llm_model);
  await using engines = openEngines({ llm_model });
  const stages: Stages = {
    ...realSpeech(engines),
    async *reply([system, ...messages], signal) {
      const request = {
        system: system?.content ?? "",
        messages: messages as ModelMessage[],
        tools: [],
        maxTokens: engines.settings().max_reply_tokens,
      };
      for await (const event of engines.language.stream(request, signal))
        if (event.type === "text") yield event.text;
    },
  };
  using server = await serveStages(stages);
  const sides = {
    Tagalong: tagalong({ llm_model }),
    pipecat: peer("pipecat", server.url),
    [BASELINE]: baseline(stages, engines),
  };
  return await compare(`All real, with ${llm_model}`, sides, clips, newCue(), only);
}
