import { asFault } from "../../core/fault.ts";
import type { Synthesizer } from "../../core/speech.ts";
import type { Check } from "../../protocol/common.ts";
import { embeddedProvider } from "./synthesis/embedded-provider.ts";
import { kokoroProvider } from "./synthesis/kokoro-provider.ts";
import { offProvider } from "./synthesis/off-provider.ts";
import type { ProviderNeeds, SpeechProvider } from "./synthesis/provider.ts";

export interface ManagedSynthesizer extends Synthesizer {
  /** Loads the voice now, so that the first reply does not wait for it. */
  warm(): Promise<void>;
  /** Never rejects: a failure is the check's detail. */
  check(): Promise<Check>;
  /** The key of the setting that picks the voice for the present provider. */
  voiceSetting(): string;
  close(): void;
}

/** Speaks through whichever provider Settings names at that moment. */
export function createSynthesizer(needs: ProviderNeeds): ManagedSynthesizer {
  const { settings } = needs;
  const providers: Record<typeof settings.current.tts_provider, SpeechProvider> = {
    embedded: embeddedProvider(needs),
    kokoro: kokoroProvider(needs),
    off: offProvider,
  };
  const chosen = () => providers[settings.current.tts_provider];

  settings.onChange(() => {
    for (const provider of Object.values(providers)) if (provider !== chosen()) provider.close?.();
  });

  return {
    synthesize: (text, delivery, signal) => chosen().synthesize(text, delivery, signal),
    prepare: (language, voice) => chosen().prepare(language, voice),
    voices: () => chosen().voices(),
    voiceSetting: () => chosen().voiceSetting,
    warm: async () => chosen().warm?.(),
    async check() {
      const name = "Speech";
      try {
        return { name, ok: true, detail: await chosen().examine() };
      } catch (error) {
        return { name, ok: false, detail: asFault(error).message };
      }
    },
    close() {
      for (const provider of Object.values(providers)) provider.close?.();
    },
  };
}
