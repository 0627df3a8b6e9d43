import { lowPassTap } from "./low-pass.ts";

const HALF_WIDTH = 12;
const PHASES = 512;
const CUTOFF = 0.45;
const KERNELS = Array.from({ length: PHASES }, (_, phase) =>
  Float32Array.from({ length: 2 * HALF_WIDTH }, (_, tap) =>
    lowPassTap(tap - HALF_WIDTH + 1 - phase / PHASES, CUTOFF, HALF_WIDTH),
  ),
);

/** The sound between samples. A straight line between them would add a metallic edge to speech. */
export function sampleAt(samples: Float32Array, position: number): number {
  const whole = Math.floor(position);
  const kernel = KERNELS[Math.floor((position - whole) * PHASES)];
  if (!kernel) return 0;
  const first = whole - HALF_WIDTH + 1;
  const end = Math.min(kernel.length, samples.length - first);
  let sum = 0;
  for (let tap = Math.max(0, -first); tap < end; tap++)
    sum += (kernel[tap] ?? 0) * (samples[first + tap] ?? 0);
  return sum;
}
