import { Fault } from "../core/fault.ts";
import { joinSounds, type Sound, type Synthesizer } from "../core/speech.ts";
import type { SpeechRequest } from "../protocol/speech.ts";
import { UNSPOKEN_LANGUAGE } from "./problem.ts";
import type { VoiceSettings } from "./settings.ts";
import { createChunker, detectLanguage } from "./speakable/index.ts";

const languageNames = new Intl.DisplayNames("en", { type: "language" });

/** The text's language, whose voice is now warming. Throws when there is no voice for it. */
export async function prepareVoice(text: string, synthesizer: Synthesizer, voice?: string): Promise<string> {
  const language = detectLanguage(text);
  if (await synthesizer.prepare(language, voice)) return language;
  const advice = `This is in ${languageNames.of(language)}, which the present voice cannot speak, so it is not read aloud. A Kokoro server, chosen in Settings, has more languages.`;
  throw new Fault("unavailable", UNSPOKEN_LANGUAGE, advice);
}

/** Speaks a whole text as a reply would be spoken, a chunk at a time, so that a live reply can get in between. */
export async function readAloud(
  { text, voice, speed }: SpeechRequest,
  { synthesizer, settings }: { synthesizer: Synthesizer; settings(): VoiceSettings },
  signal: AbortSignal,
): Promise<Sound> {
  const chunker = createChunker({ pronunciations: settings().pronunciations });
  const chunks = [...chunker.push(text), ...chunker.flush()];
  if (chunks.length === 0)
    throw new Fault("input", "nothing_to_say", "The text has no words to speak. Send some.");
  const delivery = {
    language: await prepareVoice(text, synthesizer, voice || undefined),
    speed: speed ?? settings().narration_speed,
    voice: voice || undefined,
  };
  const sounds: Sound[] = [];
  for (const { speech } of chunks) sounds.push(await synthesizer.synthesize(speech, delivery, signal));
  return joinSounds(sounds);
}
