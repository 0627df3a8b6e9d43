import { z } from "zod";
import { address, choice, text } from "../../core/settings.ts";

const whenProviderIs = (provider: string) => ({ key: "tts_provider", values: [provider] });

export const speechSettings = {
  stt_language: text("en", {
    group: "listening",
    label: "Language you speak",
    help: "A code such as en, de or ja, or auto to detect it. Anything but English needs a Whisper model.",
    level: "advanced",
    schema: z
      .string("expected a language code")
      .trim()
      .toLowerCase()
      .regex(/^(auto|[a-z]{2,3}([-_][a-z0-9]+)*)$/, "expected auto, or a language code such as en or de")
      // Whisper knows languages but not their regions.
      .transform((code) => code.replace(/[-_].*/, "")),
  }),
  tts_provider: choice(
    "embedded",
    [
      { value: "embedded", label: "Built in", help: "Runs on this computer. English only." },
      { value: "kokoro", label: "Kokoro server", help: "A Kokoro-FastAPI server. Eight languages." },
      { value: "off", label: "Off", help: "Replies are shown and not spoken." },
    ],
    { group: "voice", label: "Speech", help: "What speaks the replies." },
  ),
  embedded_voice: text("", {
    group: "voice",
    label: "Voice",
    help: "An installed Piper model or Kokoro voice. Empty means the speech model's own.",
    shownWhen: whenProviderIs("embedded"),
  }),
  kokoro_base_url: address("http://localhost:8880/v1", {
    group: "voice",
    label: "Kokoro server address",
    help: "Where Kokoro-FastAPI listens, with or without /v1.",
    shownWhen: whenProviderIs("kokoro"),
  }),
  kokoro_voice: text("af_heart", {
    group: "voice",
    label: "Kokoro voice",
    help: "One of the server's voices, or a blend such as af_bella(2)+af_heart(1).",
    shownWhen: whenProviderIs("kokoro"),
  }),
};

export type SpeechSettings = typeof speechSettings;
