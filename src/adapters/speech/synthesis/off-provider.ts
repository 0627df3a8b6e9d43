import { Fault } from "../../../core/fault.ts";
import type { SpeechProvider } from "./provider.ts";

export const offProvider: SpeechProvider = {
  voiceSetting: "embedded_voice",
  async synthesize() {
    const advice = "Speech is switched off. Choose a speech provider in Settings, or set TTS_PROVIDER.";
    throw new Fault("unavailable", "speech_off", advice);
  },
  // The language is not what stands in the way, and `synthesize` says what does.
  prepare: async () => true,
  voices: async () => [],
  examine: async () => "Switched off: replies are shown and not spoken.",
};
