import type { Chime } from "../../protocol/socket.ts";
import { currentSetting } from "../api/settings.ts";
import { bus, context } from "./graph.ts";

/** Notes of one pentatonic scale, in hertz: rising for something begun or gained, falling for its end. */
const NOTES: Record<Chime, number[]> = {
  wake: [587, 880],
  sleep: [659, 440],
  send: [740],
  search: [587, 740, 587],
  memory_saved: [587, 740, 988],
  memory_removed: [740, 587, 494],
  tool: [494, 587],
};
const NOTE_GAP_SECONDS = 0.075;
const NOTE_SECONDS = 0.22;
const ATTACK_SECONDS = 0.008;
const PEAK = 0.1;

export function playChime(name: Chime): void {
  // With the window hidden, these two are the only sign of whether Pip is listening.
  const essential = name === "wake" || name === "sleep";
  if (context.state !== "running" || !(essential || currentSetting("sfx_enabled"))) return;
  NOTES[name].forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_GAP_SECONDS;
    const tone = new OscillatorNode(context, { frequency });
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(PEAK, start + ATTACK_SECONDS)
      .exponentialRampToValueAtTime(0.0001, start + NOTE_SECONDS);
    tone.connect(envelope).connect(bus);
    tone.onended = () => envelope.disconnect();
    tone.start(start);
    tone.stop(start + NOTE_SECONDS);
  });
}
