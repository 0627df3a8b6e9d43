import type { Voice } from "../../../protocol/speech.ts";

/** Kokoro names a voice by language, gender and name, as in `bf_emma`. */
const VOICE_ID = /^([a-z])([fm])_(\w+)/;

const LANGUAGES: Record<string, { language: string; accent: string }> = {
  a: { language: "en", accent: "American" },
  b: { language: "en", accent: "British" },
  e: { language: "es", accent: "Spanish" },
  f: { language: "fr", accent: "French" },
  h: { language: "hi", accent: "Hindi" },
  i: { language: "it", accent: "Italian" },
  j: { language: "ja", accent: "Japanese" },
  p: { language: "pt", accent: "Brazilian" },
  z: { language: "zh", accent: "Mandarin" },
};

export const DEFAULT_KOKORO_VOICE = "af_heart";

/** A blend is described by its first voice. One that the user named is taken to speak English. */
export function describeKokoroVoice(id: string): Voice {
  const [, prefix = "", gender, name = ""] = VOICE_ID.exec(id) ?? [];
  const known = LANGUAGES[prefix];
  if (!known) return { id, name: id, language: "en" };
  const title = name.charAt(0).toUpperCase() + name.slice(1);
  return {
    id,
    name: `${title} (${known.accent}, ${gender === "f" ? "female" : "male"})`,
    language: known.language,
  };
}

/** A voice for another language, of the same gender as `usual` where there is one. */
export function kokoroVoiceFor(language: string, usual: string, ids: string[]): string | undefined {
  const speakers = ids.filter((id) => describeKokoroVoice(id).language === language);
  return speakers.find((id) => id[1] === usual[1]) ?? speakers[0];
}
