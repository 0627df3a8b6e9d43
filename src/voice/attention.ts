/** Whether some speech is for us: the wake phrase, the sleep phrase, and what each mode makes of them. */
import { bareRequest, wordsOf } from "../core/phrases.ts";
import type { VoiceSettings } from "./settings.ts";
import { isFiller } from "./words/interjection.ts";
import { findPhrase } from "./words/phrase.ts";

export type Attention =
  | { type: "asleep" }
  | { type: "sleep" }
  | { type: "wake" }
  /** `trimmed` is whether words from before the wake phrase were left out. */
  | { type: "request"; words: string; addressed: boolean; trimmed: boolean };

export const startsAwake = ({ handsfree_mode }: VoiceSettings): boolean =>
  handsfree_mode !== "wake_word" && handsfree_mode !== "single_command";

const COURTESY = new Set(
  "all alright and bye can goodnight hey just now oh ok okay please right so thank thanks then um uh you".split(
    " ",
  ),
);
const onlyCourtesies = (text: string) => wordsOf(bareRequest(text)).every((word) => COURTESY.has(word));

/** As a last sentence of its own, so that "how do I go to sleep in this game?" stays a question. */
function isSleepPhrase(text: string, settings: VoiceSettings): boolean {
  const found = settings.sleep_word_enabled ? findPhrase(text, settings.sleep_word_phrase) : undefined;
  // A recogniser often joins two statements with a comma.
  const sameSentence = found?.before.split(text.endsWith("?") ? /[.!?]/ : /[.!?,]/).at(-1) ?? "";
  return found !== undefined && onlyCourtesies(sameSentence) && onlyCourtesies(found.after);
}

/** Whether these words are the sleep phrase as far as a pause in it. */
export function opensSleepPhrase(text: string, settings: VoiceSettings): boolean {
  const said = wordsOf(text).join(" ");
  return settings.sleep_word_enabled && wordsOf(settings.sleep_word_phrase).join(" ").startsWith(`${said} `);
}

export function attend(text: string, awake: boolean, settings: VoiceSettings): Attention {
  // First, because a sleep phrase such as "goodnight, Buddy" may have the wake phrase in it.
  if (awake && isSleepPhrase(text, settings)) return { type: "sleep" };
  const found = findPhrase(text, settings.wake_word_phrase);
  // Once awake, a wake phrase such as "computer" in mid-sentence is just a word.
  const woken = found && (!awake || onlyCourtesies(found.before)) ? found : undefined;
  if (!awake && !woken) return { type: "asleep" };
  const words = woken?.after ?? text;
  if (isSleepPhrase(words, settings)) return { type: "sleep" };
  if (woken && isFiller(words)) return { type: isSleepPhrase(text, settings) ? "asleep" : "wake" };
  return {
    type: "request",
    words,
    addressed: woken !== undefined,
    trimmed: !onlyCourtesies(woken?.before ?? ""),
  };
}
