import { create } from "zustand";
import captureWorklet from "./worklets/capture.worklet.ts?worker&url";
import { CONTEXT_RATE } from "./worklets/messages.ts";
import speechWorklet from "./worklets/speech.worklet.ts?worker&url";

export const context = new AudioContext({ sampleRate: CONTEXT_RATE, latencyHint: "interactive" });

/** Every sound passes through here, so that the server can take it out of the microphone's. */
export const bus = new GainNode(context);
bus.connect(context.destination);

/** The way to the bus for Pip's voice, at the chosen volume. */
export const voice = new GainNode(context);
voice.connect(bus);

export function setVoiceVolume(volume: number): void {
  voice.gain.setTargetAtTime(volume, context.currentTime, 0.02);
}

/** `blocked` waits for a click. `unsupported` is plain http from another device, which has no worklets. */
export const useSound = create<{ sound: "starting" | "blocked" | "running" | "unsupported" }>(() => ({
  sound: "starting",
}));

/** An allowed context still takes a moment to start, which should not flash the prompt. */
const START_GRACE_MS = 500;

async function loadWorklets(): Promise<boolean> {
  try {
    await Promise.all([captureWorklet, speechWorklet].map((url) => context.audioWorklet.addModule(url)));
  } catch {
    useSound.setState({ sound: "unsupported" });
    return false;
  }
  const report = () => useSound.setState({ sound: context.state === "running" ? "running" : "blocked" });
  context.addEventListener("statechange", report);
  setTimeout(report, context.state === "running" ? 0 : START_GRACE_MS);
  return true;
}

export const workletsLoaded = loadWorklets();

/** Browsers allow sound from the first click or key on, whatever it was aimed at. */
export function enableSound(): void {
  if (context.state === "suspended") void context.resume();
}
