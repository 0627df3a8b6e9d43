import { isFiller } from "./interjection.ts";
import { plainWords } from "./split.ts";

/** Recognisers that learnt from subtitles write these for noise, and no player says them to us. */
const SIGN_OFF =
  /^(?:(?:thanks|thank you)(?: so much| very much)? for watching|please subscribe|subtitles by .+)$/;
/** The shortest word keeps the voice detector going for longer than this; a sneeze or a click does not. */
const CLICK_MS = 160;

/** Whether a sound that lasted `soundMs` held no real words, whatever the recogniser wrote for it. */
export function isWordless(transcript: string, soundMs: number): boolean {
  return soundMs < CLICK_MS || isFiller(transcript) || SIGN_OFF.test(plainWords(transcript).join(" "));
}
