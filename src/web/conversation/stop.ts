import { send } from "../api/socket.ts";
import { pauseClip } from "../audio/clips.ts";
import { silenceSpeech } from "../audio/speech.ts";

/** Silences this window first, without waiting for the server. */
export function stopEverything(): void {
  silenceSpeech();
  pauseClip();
  send({ type: "stop" });
}
