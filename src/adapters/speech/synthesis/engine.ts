import { setImmediate } from "node:timers/promises";
import { Fault, messageOf } from "../../../core/fault.ts";
import type { InstalledModel } from "../../../core/installed-model.ts";
import { joinSamples, type Sound } from "../../../core/speech.ts";
import type { CallContext } from "../../process/messages.ts";
import { loadKokoro } from "./kokoro-model.ts";
import { type Clause, clausesOf, phrasesOf } from "./phrases.ts";
import { loadPiper } from "./piper-model.ts";
import { finishChunk, NO_SOUND } from "./shape-chunk.ts";
import type { VoiceModel } from "./voice-model.ts";

export interface SynthesisConfig {
  threads: number;
}

interface SpeakRequest {
  /** Part of each call, so that previewing another voice does not end a reply in progress. */
  model: InstalledModel;
  speaker: string;
  text: string;
  speed: number;
}

export type SynthesisCalls = Awaited<ReturnType<typeof synthesisEngine>>;

export async function synthesisEngine({ threads }: SynthesisConfig) {
  const { phonemize } = await import("phonemizer");
  // Its handlers rethrow from a megabyte-long line of source, which buries the cause of any crash.
  process.removeAllListeners("uncaughtException").removeAllListeners("unhandledRejection");

  let loaded: { path: string; voice: VoiceModel } | undefined;

  async function load({ format, path, name }: InstalledModel): Promise<VoiceModel> {
    if (loaded?.path === path) return loaded.voice;
    await loaded?.voice.release();
    loaded = undefined;
    try {
      loaded = { path, voice: await (format === "kokoro" ? loadKokoro : loadPiper)(path, threads) };
      return loaded.voice;
    } catch (error) {
      if (error instanceof Fault) throw error;
      const advice = `The voice ${name} could not be loaded (${messageOf(error)}). Download it again.`;
      throw new Fault("unavailable", "load_failed", advice);
    }
  }

  return {
    async speak({ model, speaker, text, speed }: SpeakRequest, { signal }: CallContext): Promise<Sound> {
      const voice = await load(model);
      // eSpeak drops punctuation, which the models need for their intonation, so it gets a clause at a time.
      const clauses: Clause[] = [];
      for (const { words, mark } of clausesOf(text)) {
        clauses.push({ words: (await phonemize(words, voice.accent(speaker))).join(" "), mark });
      }
      const sounds: Sound[] = [];
      for (const phrase of phrasesOf(clauses)) {
        await setImmediate();
        signal.throwIfAborted();
        sounds.push(finishChunk(await voice.speak(phrase, speaker, speed), phrase, speed));
      }
      const { sampleRate } = sounds[0] ?? NO_SOUND;
      return { samples: joinSamples(sounds.map(({ samples }) => samples)), sampleRate };
    },
  };
}
