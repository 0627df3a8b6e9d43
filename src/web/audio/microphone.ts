import { create } from "zustand";
import { currentSetting } from "../api/settings.ts";
import { send, sendSound } from "../api/socket.ts";
import { useServerState } from "../conversation/state.ts";
import { type Capture, explainCaptureFailure, openCapture } from "./capture.ts";
import { deviceToUse, listDevices, onDevicesChanged } from "./devices.ts";
import { reportPeak } from "./levels.ts";
import { createTalkGate } from "./talk-gate.ts";
import type { CapturedFrame } from "./worklets/messages.ts";

interface Microphone {
  /** The player has turned it on for conversation. */
  open: boolean;
  /** A test is running, which goes before conversation while it lasts. */
  testing: boolean;
  /** The push-to-talk button or key is down. */
  held: boolean;
  /** Sound is really being captured. */
  live: boolean;
  problem: string | null;
}

export const useMicrophone = create<Microphone>(() => ({
  open: false,
  testing: false,
  held: false,
  live: false,
  problem: null,
}));

const gate = createTalkGate<CapturedFrame["bytes"]>({
  talk: (pressed) => send({ type: "talk", pressed }),
  frame: sendSound,
});

let capture: Capture | undefined;
let announced: "closed" | "open" | "test" = "closed";

function forward({ bytes, peak }: CapturedFrame): void {
  reportPeak("microphone", peak);
  if (announced === "closed") return;
  if (announced === "open" && currentSetting("handsfree_mode") === "push_to_talk")
    gate.push(bytes, useMicrophone.getState().held);
  else sendSound(bytes);
}

/** Tells the server what the frames are for. It forgets that whenever the audio leaves this window. */
function announce(): void {
  const { open, testing, live } = useMicrophone.getState();
  const here = useServerState.getState().audio === "here";
  const purpose = testing ? "test" : open ? "open" : "closed";
  const state = live && here ? purpose : "closed";
  if (state === announced) return;
  gate.reset();
  announced = state;
  if (here) send({ type: "microphone", state });
}

function release(): void {
  capture?.close();
  capture = undefined;
  reportPeak("microphone", 0);
  useMicrophone.setState({ live: false });
}

function isWanted(): boolean {
  const { open, testing } = useMicrophone.getState();
  return open || testing;
}

async function matchDevice(): Promise<void> {
  const deviceId = deviceToUse("audioinput");
  if (capture && (!isWanted() || capture.deviceId !== deviceId)) release();
  if (capture || !isWanted()) return;
  try {
    capture = await openCapture(deviceId, { frame: forward, ended: recover });
    useMicrophone.setState({ live: true, problem: null });
    // Devices have names only once the microphone has been allowed.
    await listDevices();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    // An unplugged microphone is waited for; any other failure needs the player to act first.
    const waiting = error.name === "NotFoundError" || error.name === "OverconstrainedError";
    const giveUp = waiting ? {} : { open: false, testing: false, held: false };
    useMicrophone.setState({ ...giveUp, problem: explainCaptureFailure(error) });
  }
}

function recover(): void {
  release();
  void listDevices();
}

export function runMicrophone(): void {
  // One at a time: a permission prompt can stay up while the player changes their mind.
  let pending = Promise.resolve();
  const match = () => {
    pending = pending.then(matchDevice);
  };
  useMicrophone.subscribe((now, before) => {
    announce();
    if (now.open !== before.open || now.testing !== before.testing) match();
  });
  useServerState.subscribe(announce);
  onDevicesChanged(match);
}
