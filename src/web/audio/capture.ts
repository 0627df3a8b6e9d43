import { bus, context, workletsLoaded } from "./graph.ts";
import type { CapturedFrame } from "./worklets/messages.ts";

export interface Capture {
  deviceId: string;
  close(): void;
}

interface CaptureListener {
  frame(frame: CapturedFrame): void;
  /** The device went away, or the permission was taken back. */
  ended(): void;
}

export async function openCapture(deviceId: string, listener: CaptureListener): Promise<Capture> {
  if (!(await workletsLoaded)) throw new DOMException("No audio worklets", "NotSupportedError");
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: {
      deviceId: deviceId ? { exact: deviceId } : undefined,
      echoCancellation: true,
      // Automatic gain would raise the game and the room in every pause.
      autoGainControl: false,
    },
  });
  const source = new MediaStreamAudioSourceNode(context, { mediaStream: stream });
  const node = new AudioWorkletNode(context, "capture", {
    numberOfInputs: 2,
    numberOfOutputs: 0,
    channelCount: 1,
    channelCountMode: "explicit",
  });
  node.port.onmessage = ({ data }: MessageEvent<CapturedFrame>) => listener.frame(data);
  source.connect(node, 0, 0);
  bus.connect(node, 0, 1);
  for (const track of stream.getTracks()) track.onended = listener.ended;

  return {
    deviceId,
    close() {
      for (const track of stream.getTracks()) track.stop();
      source.disconnect();
      bus.disconnect(node);
      node.port.onmessage = null;
      node.port.postMessage("close");
    },
  };
}

const MISSING = "No microphone was found. Plug one in, or type instead.";
const BUSY =
  "The microphone is busy or switched off. Close the other app that is using it, or pick another in Settings.";
const PROBLEMS: Record<string, string> = {
  NotAllowedError:
    "The microphone is blocked. Allow it in this window’s site settings and in your system’s privacy settings, then try again.",
  NotFoundError: MISSING,
  OverconstrainedError: MISSING,
  NotReadableError: BUSY,
  AbortError: BUSY,
  NotSupportedError:
    "This browser gives no microphone to this address. Open Tagalong on the computer that runs it, or over HTTPS.",
};

export const explainCaptureFailure = (error: Error): string =>
  PROBLEMS[error.name] ?? `The microphone could not be opened (${error.message}). Pick another in Settings.`;
