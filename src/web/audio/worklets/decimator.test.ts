import { expect, test } from "vitest";
import { createDecimator } from "./decimator.ts";
import { peakOf } from "./peak.ts";

function framesOfTone(hertz) {
  const decimate = createDecimator();
  const block = (start) =>
    Float32Array.from({ length: 128 }, (_, index) =>
      Math.sin((2 * Math.PI * hertz * (start + index)) / 48_000),
    );
  return Array.from({ length: 48 }, (_, index) => decimate(block(index * 128))).filter(Boolean);
}

test.each([100, 1_010, 6_100])("%i Hz passes whole, with no seam between frames", (hertz) => {
  const frames = framesOfTone(hertz);
  expect(frames.map((frame) => frame.length)).toEqual([512, 512, 512, 512]);

  const filterDelay = 64;
  const error = Float32Array.from(
    frames.flatMap((frame) => [...frame]),
    (sample, index) => sample - Math.sin((2 * Math.PI * hertz * (index * 3 - filterDelay)) / 48_000),
  );
  expect(peakOf(error.subarray(filterDelay))).toBeLessThan(0.005);
});

test.each([8_400, 12_000, 20_000])("%i Hz does not fold back onto speech", (hertz) => {
  expect(peakOf(framesOfTone(hertz)[2])).toBeLessThan(0.001);
});
