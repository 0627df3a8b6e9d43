/** The root mean square of each run of `windowSamples`, the last of which may be short. */
export function envelope(samples: Float32Array, windowSamples: number): number[] {
  const levels: number[] = [];
  for (let start = 0; start < samples.length; start += windowSamples) {
    const window = samples.subarray(start, start + windowSamples);
    let energy = 0;
    for (const sample of window) energy += sample * sample;
    levels.push(Math.sqrt(energy / window.length));
  }
  return levels;
}

export function peakOf(values: Iterable<number>): number {
  let peak = 0;
  for (const value of values) peak = Math.max(peak, Math.abs(value));
  return peak;
}

/** The level while something sounds, so that pauses do not count: windows within 20 dB of the loudest. */
export function activeLevel(levels: number[]): number {
  const floor = peakOf(levels) / 10;
  const active = levels.filter((level) => level >= floor);
  return Math.sqrt(active.reduce((energy, level) => energy + level * level, 0) / Math.max(1, active.length));
}
