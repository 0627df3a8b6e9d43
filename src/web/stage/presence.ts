import { useOnline } from "../api/connection.ts";
import { useSetting } from "../api/settings.ts";
import { useMicrophone } from "../audio/microphone.ts";
import { useServerState } from "../conversation/state.ts";

export type Mood = "offline" | "idle" | "asleep" | "listening" | "hearing" | "thinking" | "speaking";

interface Presence {
  mood: Mood;
  label: string;
  hint: string;
}

const presence = (mood: Mood, label: string, hint: string): Presence => ({ mood, label, hint });

/** What Pip is doing, in the words that the player needs next. */
export function usePresence(): Presence {
  const online = useOnline();
  const { activity, awake, audio } = useServerState();
  const { open, live, held, testing } = useMicrophone();
  const mode = useSetting("handsfree_mode");
  const wakePhrase = useSetting("wake_word_phrase");

  if (!online) return presence("offline", "Not connected", "Waiting for Tagalong");
  if (activity === "speaking") return presence("speaking", "Speaking", "Stop or Esc cuts in");
  if (activity === "thinking") return presence("thinking", "Thinking", "Stop or Esc cancels");
  if (testing) return presence("listening", "Testing the microphone", "Nothing you say is answered");
  if (activity === "hearing" || (held && live))
    return presence("hearing", "Hearing you", held ? "Let go to send" : "Take your time");
  if (audio === "elsewhere") return presence("idle", "Ready", "Audio is in another window");
  if (open && !live) return presence("idle", "Ready", "Waiting for the microphone");
  if (mode === "push_to_talk") return presence("idle", "Ready", "Hold the mic or Space to talk");
  if (!open) return presence("idle", "Ready", "The microphone is off");
  if (!awake) return presence("asleep", "Asleep", `Say “${wakePhrase}”`);
  return presence("listening", "Listening", "Just talk");
}
