import { useEffect } from "react";
import { create } from "zustand";
import type { HeardOutcome } from "../../protocol/socket.ts";
import { useOnline } from "../api/connection.ts";
import { send } from "../api/socket.ts";

export interface Heard {
  id: number;
  text: string;
  outcome: HeardOutcome;
}

const MOST_KEPT = 5;

/** Held in memory only: speech heard while asleep must never reach a disk. */
export const useHeard = create<{ heard: Heard[] }>(() => ({ heard: [] }));
export const useSpeechMeter = create<{ speech: number; threshold: number | null }>(() => ({
  speech: 0,
  threshold: null,
}));

let lastId = 0;

export function recordHeard(text: string, outcome: HeardOutcome): void {
  const finished = useHeard.getState().heard.filter((entry) => entry.outcome !== "partial");
  const heard = text ? [{ id: ++lastId, text, outcome }, ...finished] : finished;
  useHeard.setState({ heard: heard.slice(0, MOST_KEPT) });
}

/** Asks for the speech meter and for partial words while the calling component is shown. */
export function useMonitor(): void {
  const online = useOnline();
  useEffect(() => {
    if (!online) return;
    send({ type: "monitor", on: true });
    return () => void send({ type: "monitor", on: false });
  }, [online]);
}
