import { create } from "zustand";

const FLOOR_DB = -54;
const STEPS = 24;

/** Loudness from 0 to 1. */
export const useLevels = create(() => ({ microphone: 0, speech: 0 }));

/** Rounded, so that a steady room repaints nothing beside the game. */
export function reportPeak(source: "microphone" | "speech", peak: number): void {
  const loudness = document.hidden ? 0 : Math.max(0, 1 - (20 * Math.log10(peak)) / FLOOR_DB);
  const level = Math.min(1, Math.round(loudness * STEPS) / STEPS);
  if (level !== useLevels.getState()[source]) useLevels.setState({ [source]: level });
}
