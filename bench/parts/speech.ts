import { durationMs } from "../../src/core/speech.ts";
import { choiceOf, openEngines } from "../support/engines.ts";
import type { Part } from "../support/part.ts";
import { msOf, publicRecordings } from "../support/recordings.ts";
import { REPLIES } from "../support/replies.ts";
import { percent } from "../support/report.ts";
import { sum, timed } from "../support/statistics.ts";
import { wordErrorRate } from "../support/word-errors.ts";

const RECOGNISERS = ["moonshine-base", "moonshine-tiny", "whisper-base"];
const VOICES = ["piper-ljspeech", "piper-john", "piper-cori", "kokoro"];

async function recogniserRow(stt_model: string) {
  const recordings = await publicRecordings("speech");
  await using engines = openEngines(await choiceOf("stt_model", stt_model));
  await engines.transcriber.warm();
  const clips: { said: string; heard: string }[] = [];
  const [workMs] = await timed(async () => {
    for (const { said, samples } of recordings)
      clips.push({ said, heard: await engines.transcriber.transcribe(samples) });
  });
  const audioMs = sum(recordings.map(({ samples }) => msOf(samples.length)));
  return [stt_model, percent(wordErrorRate(clips)), (workMs / audioMs).toFixed(3)];
}

async function voiceRow(tts_model: string) {
  await using engines = openEngines(await choiceOf("tts_model", tts_model));
  await engines.synthesizer.warm();
  let audioMs = 0;
  const [workMs] = await timed(async () => {
    for (const reply of REPLIES)
      audioMs += durationMs(await engines.synthesizer.synthesize(reply, { speed: 1, language: "en" }));
  });
  return [tts_model, (workMs / audioMs).toFixed(3)];
}

async function rowsFor(ids: string[], measure: (id: string) => Promise<string[]>) {
  const rows = [];
  for (const id of ids) rows.push(await measure(id).catch((error) => [id, `Not run. ${error.message}`]));
  return rows;
}

export const speech: Part = async () => [
  {
    title: "Speech recognition",
    columns: ["Model", "Word error rate", "Real-time factor"],
    rows: await rowsFor(RECOGNISERS, recogniserRow),
  },
  { title: "Synthesis", columns: ["Model", "Real-time factor"], rows: await rowsFor(VOICES, voiceRow) },
];
