import { plainWords } from "./split.ts";

/** Recognisers that learnt from subtitles write these for noise, and no player says them to us. */
const SIGN_OFF =
  /^(?:(?:thanks|thank you)(?: so much| very much)? for watching|please subscribe|subtitles by .+)$/;
/** They write these for noise too, but so do players say them. */
const PLEASANTRY = /^(?:thank you(?: so much| very much)?|thanks|you|bye(?: bye)?)$/;
/** Too short to have said even one of them in. */
const CLICK_MS = 160;

/** Whether the recogniser made these words up, for a sound that lasted `soundMs`. */
export function isImagined(transcript: string, soundMs: number): boolean {
  const words = plainWords(transcript).join(" ");
  return SIGN_OFF.test(words) || (soundMs < CLICK_MS && PLEASANTRY.test(words));
}
