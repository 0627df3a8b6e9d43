import { Fault } from "../../../core/fault.ts";
import { kokoroClient } from "./kokoro-client.ts";
import { DEFAULT_KOKORO_VOICE, describeKokoroVoice, kokoroVoiceFor } from "./kokoro-voices.ts";
import type { ProviderNeeds, SpeechProvider } from "./provider.ts";
import { finishChunk, NO_SOUND } from "./shape-chunk.ts";

/** Both of the server's markups, `[pause:2s]` and `[word](/ipa/)`, need square brackets. */
const withoutMarkup = (text: string) =>
  text
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/[[\]\s]+/g, " ")
    .trim();

export function kokoroProvider({ settings, outbound }: ProviderNeeds): SpeechProvider {
  const client = () => kokoroClient(settings.current.kokoro_base_url, outbound);
  const usualVoice = () => settings.current.kokoro_voice || DEFAULT_KOKORO_VOICE;
  const chosenByLanguage = new Map<string, string>();
  const warmed = new Set<string>();
  let warming = new AbortController();

  settings.onChange((keys) => {
    if (keys.some((key) => key.startsWith("kokoro_"))) forget();
  });

  function forget() {
    warming.abort();
    warming = new AbortController();
    chosenByLanguage.clear();
    warmed.clear();
  }

  async function voiceFor(language: string, signal?: AbortSignal): Promise<string | undefined> {
    if (describeKokoroVoice(usualVoice()).language === language) return usualVoice();
    const voice =
      chosenByLanguage.get(language) ?? kokoroVoiceFor(language, usualVoice(), await client().voices(signal));
    if (voice) chosenByLanguage.set(language, voice);
    return voice;
  }

  /** The server loads a language on first use. A digit is a word in all of them. */
  async function warmVoice(voice: string) {
    warmed.add(voice);
    await client().speak({ input: "1", voice, speed: 1 }, warming.signal);
  }

  return {
    voiceSetting: "kokoro_voice",

    async synthesize(text, { speed, language, voice: asked }, signal) {
      const input = withoutMarkup(text);
      if (!/[\p{L}\p{N}]/u.test(input)) return NO_SOUND;
      const voice = asked || (await voiceFor(language, signal));
      if (!voice) {
        const advice = `The Kokoro server has no voice for the language "${language}". Ask for a reply in English.`;
        throw new Fault("unavailable", "no_voice", advice);
      }
      const pace = Math.min(4, Math.max(0.25, speed));
      return finishChunk(await client().speak({ input, voice, speed: pace }, signal), input, pace);
    },

    async prepare(language) {
      try {
        const voice = await voiceFor(language);
        if (voice && voice !== usualVoice() && !warmed.has(voice)) {
          warmVoice(voice).catch(() => warmed.delete(voice));
        }
        return voice !== undefined;
      } catch {
        // The trouble is the server and not the language, which `synthesize` goes on to say.
        return true;
      }
    },

    voices: async () => (await client().voices()).map(describeKokoroVoice),
    warm: () => warmVoice(usualVoice()),
    async examine() {
      await warmVoice(usualVoice());
      return `The Kokoro server speaks with ${usualVoice()}.`;
    },
    close: forget,
  };
}
