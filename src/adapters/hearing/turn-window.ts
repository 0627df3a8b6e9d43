import { MIC_RATE } from "../../protocol/audio-frames.ts";

/** Smart Turn listens to the last 8 seconds. */
export const TURN_WINDOW_SAMPLES = 8 * MIC_RATE;
