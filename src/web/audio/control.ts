/** Who may open the microphone and take the audio: the player, or a return to how they left it. */
import type { ListeningMode } from "../../protocol/socket.ts";
import { currentSetting, onSettingsLoaded } from "../api/settings.ts";
import { send } from "../api/socket.ts";
import { useServerState } from "../conversation/state.ts";
import { enableSound, setVoiceVolume, useSound } from "./graph.ts";
import { useMicrophone } from "./microphone.ts";
import { silenceSpeech } from "./speech.ts";

const LEFT_ON_KEY = "tagalong.microphone-left-on";

export const isOpenMicrophoneMode = (mode: ListeningMode | undefined) =>
  mode === "handsfree" || mode === "single_command" || mode === "wake_word";

/** A state sent before the server saw our claim must not close the microphone just opened. */
let claiming = false;

export function takeAudio(): void {
  enableSound();
  if (useServerState.getState().audio !== "here") claiming = send({ type: "take_audio" });
}

export function openMicrophone(): void {
  takeAudio();
  if (isOpenMicrophoneMode(currentSetting("handsfree_mode"))) localStorage.setItem(LEFT_ON_KEY, "true");
  useMicrophone.setState({ open: true, problem: null });
}

export function closeMicrophone(): void {
  localStorage.removeItem(LEFT_ON_KEY);
  useMicrophone.setState({ open: false, held: false, problem: null });
}

export function setTalkHeld(held: boolean): void {
  if (held) openMicrophone();
  useMicrophone.setState({ held });
}

export function setTesting(testing: boolean): void {
  if (testing) takeAudio();
  useMicrophone.setState({ testing, problem: null });
}

/** Called with each state from the server, and when sound becomes possible. */
export function settleAudio(): void {
  const { audio } = useServerState.getState();
  if (audio === "here") claiming = false;
  if (audio === "nobody" && useSound.getState().sound === "running")
    send({ type: "take_audio", if_free: true });
  if (audio === "elsewhere" && !claiming) {
    silenceSpeech();
    useMicrophone.setState({ open: false, testing: false, held: false });
  }
}

export function followPlayerChoices(): void {
  let mode = currentSetting("handsfree_mode");
  let restored = false;

  function restoreMicrophone() {
    if (restored || !mode || useServerState.getState().audio !== "here") return;
    restored = true;
    if (isOpenMicrophoneMode(mode) && localStorage.getItem(LEFT_ON_KEY))
      useMicrophone.setState({ open: true });
  }

  onSettingsLoaded(() => {
    setVoiceVolume(currentSetting("narration_volume") ?? 1);
    const before = mode;
    mode = currentSetting("handsfree_mode");
    // Leave to listen while a key is held is not leave to listen all the time.
    if (before && mode !== before && !(isOpenMicrophoneMode(before) && isOpenMicrophoneMode(mode)))
      closeMicrophone();
    restoreMicrophone();
  });
  useServerState.subscribe(restoreMicrophone);
  useSound.subscribe(settleAudio);
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, enableSound, { capture: true });
}
