import type { Tensor } from "onnxruntime-node";
import type { Region } from "sharp";
import { type Pixels, stretch, tensorOf } from "./pixels.ts";

/** Larger pictures are searched at this size: their text is large too. Smaller fonts need every pixel. */
const MAX_SEARCH_PIXELS = 2560 * 1440;
/** A small crop is enlarged towards this, since the detector misses text that fills the picture's height. */
const MIN_SEARCH_PIXELS = 640 * 360;
const MAX_ENLARGEMENT = 2;
/** The detector's memory grows with its input, so it sees overlapping tiles. All are multiples of 32. */
const TILE = 640;
const OVERLAP = 32;
/** PP-OCR's own thresholds and growth: it marks only the core of a line. */
const TEXT_PIXEL = 0.3;
const TEXT_REGION = 0.6;
const GROWTH = 1.5;
const MIN_CORE_PIXELS = 3;

type Detect = (tile: Tensor) => Promise<Tensor>;

/** Cuts a length into spans, each with the wider span that the detector looks at for it. */
function spansOf(length: number) {
  const size = Math.ceil(length / Math.ceil(length / TILE) / 32) * 32;
  const padded = Math.ceil(length / 32) * 32;
  return Array.from({ length: Math.ceil(length / size) }, (_, index) => {
    const start = index * size;
    const seenFrom = Math.max(0, start - OVERLAP);
    const seen = Math.min(padded, start + size + OVERLAP) - seenFrom;
    return { start, end: Math.min(length, start + size), seenFrom, seen };
  });
}

/** For each pixel, how likely it is to lie within a line of text. */
async function textMap(pixels: Pixels, detect: Detect): Promise<Float32Array> {
  const map = new Float32Array(pixels.width * pixels.height);
  for (const rows of spansOf(pixels.height)) {
    for (const columns of spansOf(pixels.width)) {
      const tile = { left: columns.seenFrom, top: rows.seenFrom, width: columns.seen, height: rows.seen };
      const found = (await detect(tensorOf(pixels, tile))).data as Float32Array;
      for (let y = rows.start; y < rows.end; y++) {
        const row = (y - tile.top) * tile.width - tile.left;
        map.set(found.subarray(row + columns.start, row + columns.end), y * pixels.width + columns.start);
      }
    }
  }
  return map;
}

/** Erases the connected patch around `seed` from the map, and returns its bounds and mean likelihood. */
function takePatch(map: Float32Array, width: number, seed: number) {
  const patch = { left: width, right: 0, top: Math.floor(seed / width), bottom: 0, area: 0, sum: 0 };
  const waiting = [seed];
  for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
    const likelihood = map[at] ?? 0;
    if (likelihood <= TEXT_PIXEL) continue;
    map[at] = 0;
    const x = at % width;
    patch.left = Math.min(patch.left, x);
    patch.right = Math.max(patch.right, x + 1);
    patch.bottom = Math.max(patch.bottom, Math.floor(at / width) + 1);
    patch.area++;
    patch.sum += likelihood;
    waiting.push(at - width, at + width);
    if (x > 0) waiting.push(at - 1);
    if (x < width - 1) waiting.push(at + 1);
  }
  return patch;
}

function overlapOnOneLine(before: Region, after: Region): boolean {
  const shared =
    Math.min(before.top + before.height, after.top + after.height) - Math.max(before.top, after.top);
  return after.left < before.left + before.width && shared > Math.max(before.height, after.height) * 0.6;
}

/** Large text is found in overlapping pieces, which would be read with letters doubled. */
function joinFragments(fragments: Region[]): Region[] {
  const lines: Region[] = [];
  for (const next of fragments.toSorted((a, b) => a.left - b.left)) {
    const line = lines.find((earlier) => overlapOnOneLine(earlier, next));
    if (line) {
      const bottom = Math.max(line.top + line.height, next.top + next.height);
      line.width = Math.max(line.width, next.left + next.width - line.left);
      line.top = Math.min(line.top, next.top);
      line.height = bottom - line.top;
    } else lines.push({ ...next });
  }
  return lines;
}

/** Where the lines of text are. They are taken to be level, as they are on a screen. */
export async function findLines(pixels: Pixels, detect: Detect): Promise<Region[]> {
  const area = pixels.width * pixels.height;
  const searchArea = Math.min(MAX_SEARCH_PIXELS, Math.max(MIN_SEARCH_PIXELS, area));
  const scale = Math.min(MAX_ENLARGEMENT, Math.sqrt(searchArea / area));
  const whole = { left: 0, top: 0, width: pixels.width, height: pixels.height };
  const searched = await stretch(
    pixels,
    whole,
    Math.ceil(whole.width * scale),
    Math.ceil(whole.height * scale),
  );
  const map = await textMap(searched, detect);

  const lines: Region[] = [];
  for (let seed = 0; seed < map.length; seed++) {
    if ((map[seed] ?? 0) <= TEXT_PIXEL) continue;
    const patch = takePatch(map, searched.width, seed);
    const [width, height] = [patch.right - patch.left, patch.bottom - patch.top];
    if (Math.min(width, height) < MIN_CORE_PIXELS || patch.sum / patch.area < TEXT_REGION) continue;
    const margin = (patch.area * GROWTH) / (2 * (width + height));
    const left = Math.max(0, Math.floor((patch.left - margin) / scale));
    const top = Math.max(0, Math.floor((patch.top - margin) / scale));
    const right = Math.min(whole.width, Math.ceil((patch.right + margin) / scale));
    const bottom = Math.min(whole.height, Math.ceil((patch.bottom + margin) / scale));
    lines.push({ left, top, width: right - left, height: bottom - top });
  }
  return joinFragments(lines);
}
