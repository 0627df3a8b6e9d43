import { create } from "zustand";
import { notify } from "../conversation/notices.ts";
import { bus, context, voice } from "./graph.ts";

/** The one voice message or preview that is loaded. Starting another replaces it. */
export const useClip = create(() => ({ address: "", playing: false, seconds: 0, duration: 0, speed: 1 }));

const element = new Audio();
const source = new MediaElementAudioSourceNode(context, { mediaElement: element });

function report(): void {
  const duration = Number.isFinite(element.duration) ? element.duration : 0;
  const seconds = element.ended ? 0 : element.currentTime;
  useClip.setState({ playing: !element.paused && !element.error, seconds, duration });
}

for (const event of ["play", "pause", "ended", "timeupdate", "durationchange", "error"])
  element.addEventListener(event, report);

function load(address: string, output: AudioNode, speed: number): void {
  if (address === useClip.getState().address && !element.error) return;
  element.src = address;
  element.playbackRate = speed;
  source.disconnect();
  source.connect(output);
  useClip.setState({ address, playing: false, seconds: 0, duration: 0 });
}

function play(): void {
  element.play().catch((error: Error) => {
    if (error.name === "AbortError") return;
    notify("That recording could not be played. Check that Tagalong is running, then try again.");
  });
}

export function playRecording(address: string): void {
  load(address, bus, useClip.getState().speed);
  play();
}

export function seekRecording(address: string, seconds: number): void {
  load(address, bus, useClip.getState().speed);
  element.currentTime = seconds;
  report();
}

export function setRecordingSpeed(speed: number): void {
  element.playbackRate = speed;
  useClip.setState({ speed });
}

let previewAddress: string | undefined;

/** Returns the clip's address. A preview is heard at the volume of real replies. */
export function playPreview(sound: Blob): string {
  if (previewAddress) URL.revokeObjectURL(previewAddress);
  previewAddress = URL.createObjectURL(sound);
  load(previewAddress, voice, 1);
  play();
  return previewAddress;
}

export const pauseClip = () => element.pause();
