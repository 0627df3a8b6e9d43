import { create } from "zustand";
import { persist } from "zustand/middleware";
import { notify } from "../conversation/notices.ts";
import { context, enableSound } from "./graph.ts";

declare global {
  interface AudioContext {
    /** Only Chromium browsers have it. */
    setSinkId?(sinkId: string): Promise<void>;
  }
}

export type DeviceKind = "audioinput" | "audiooutput";

export interface Device {
  id: string;
  label: string;
}

/** Null is the system's default. A choice outlives its device, which may be plugged in again. */
export const useDeviceChoice = create<Record<DeviceKind, Device | null>>()(
  persist((): Record<DeviceKind, Device | null> => ({ audioinput: null, audiooutput: null }), {
    name: "tagalong.devices",
  }),
);

/** Empty until the browser has allowed the microphone. */
export const useDevices = create<Record<DeviceKind, Device[]>>(() => ({ audioinput: [], audiooutput: [] }));

export const canChooseOutput = context.setSinkId !== undefined;

/** Stand-ins for whichever real device the system prefers. */
const ALIASES = ["", "default", "communications"];

export async function listDevices(): Promise<void> {
  const all = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  const ofKind = (kind: DeviceKind) =>
    all
      .filter((device) => device.kind === kind && !ALIASES.includes(device.deviceId))
      .map(({ deviceId, label }) => ({ id: deviceId, label }));
  useDevices.setState({ audioinput: ofKind("audioinput"), audiooutput: ofKind("audiooutput") });
}

/** The chosen device's id, or "" for the default. Another USB port gives a new id but the same name. */
export function deviceToUse(kind: DeviceKind): string {
  const chosen = useDeviceChoice.getState()[kind];
  const present = useDevices.getState()[kind];
  const device =
    present.find(({ id }) => id === chosen?.id) ?? present.find(({ label }) => label === chosen?.label);
  return device?.id ?? "";
}

export function onDevicesChanged(listener: () => void): void {
  useDevices.subscribe(listener);
  useDeviceChoice.subscribe(listener);
}

export function followDevices(): void {
  let sinkId = "";
  onDevicesChanged(() => {
    if (sinkId === deviceToUse("audiooutput")) return;
    sinkId = deviceToUse("audiooutput");
    // Losing its device suspends the context, so it is started again on the new one.
    context.setSinkId?.(sinkId).then(enableSound, () => {
      notify("That speaker could not be opened. Pick another in Settings, under Voice.");
    });
  });
  navigator.mediaDevices?.addEventListener("devicechange", listDevices);
  void listDevices();
}
