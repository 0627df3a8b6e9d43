import type { SpeechFrame } from "../../protocol/audio-frames.ts";
import type { PlaybackAction } from "../../protocol/socket.ts";
import { send } from "../api/socket.ts";
import { context, voice, workletsLoaded } from "./graph.ts";
import { reportPeak } from "./levels.ts";
import type { SpeechCommand, SpeechReport } from "./worklets/messages.ts";

const player = workletsLoaded.then((loaded) => {
  if (!loaded) return undefined;
  const node = new AudioWorkletNode(context, "speech", { numberOfInputs: 0, outputChannelCount: [1] });
  node.port.onmessage = ({ data }: MessageEvent<SpeechReport>) =>
    data.type === "played" ? send(data) : reportPeak("speech", data.peak);
  node.connect(voice);
  return node;
});

function command(message: SpeechCommand, transfer: Transferable[] = []): void {
  void player.then((node) => node?.port.postMessage(message, transfer));
}

/** Replies that may still have sound queued or on its way. */
const replies = new Set<number>();

export function expectSpeech(reply: number): void {
  replies.add(reply);
}

export function playSpeech(frame: SpeechFrame): void {
  expectSpeech(frame.reply);
  command({ type: "chunk", frame }, [frame.samples.buffer as ArrayBuffer]);
}

export function controlSpeech(reply: number, action: PlaybackAction): void {
  command({ type: "control", reply, action });
}

export function silenceSpeech(): void {
  for (const reply of replies) controlSpeech(reply, "stop");
  replies.clear();
}

export function forgetSpeech(): void {
  replies.clear();
  command({ type: "clear" });
}
