/** One tap of a Blackman-windowed sinc, `offset` samples from its centre. `cutoff` is in cycles a sample. */
export function lowPassTap(offset: number, cutoff: number, halfWidth: number): number {
  const sinc = offset === 0 ? 2 * cutoff : Math.sin(2 * Math.PI * cutoff * offset) / (Math.PI * offset);
  const angle = (Math.PI * offset) / halfWidth;
  return sinc * (0.42 + 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle));
}
