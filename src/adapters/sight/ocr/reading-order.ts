import type { TextLine } from "../../../protocol/screen.ts";

/** In line heights: how far apart lines may be and still belong together. */
const BLOCK_GAP_BELOW = 1.2;
const BLOCK_GAP_BESIDE = 1.5;

type Box = TextLine["box"];

/** Negative when they overlap. */
const gapAcross = ([a, , aWidth]: Box, [b, , bWidth]: Box) =>
  Math.max(a, b) - Math.min(a + aWidth, b + bWidth);
const gapDown = ([, a, , aHeight]: Box, [, b, , bHeight]: Box) =>
  Math.max(a, b) - Math.min(a + aHeight, b + bHeight);
const lowerHeight = (a: Box, b: Box) => Math.min(a[3], b[3]);
const shareRow = (a: Box, b: Box) => gapDown(a, b) < -lowerHeight(a, b) / 2;

function belongTogether(a: Box, b: Box): boolean {
  if (shareRow(a, b)) return gapAcross(a, b) < lowerHeight(a, b) * BLOCK_GAP_BESIDE;
  return gapAcross(a, b) < 0 && gapDown(a, b) < lowerHeight(a, b) * BLOCK_GAP_BELOW;
}

function blocksOf(lines: TextLine[]): TextLine[][] {
  const unplaced = new Set(lines);
  const blocks: TextLine[][] = [];
  for (const first of unplaced) {
    unplaced.delete(first);
    const block = [first];
    for (const member of block) {
      for (const line of unplaced) {
        if (belongTogether(member.box, line.box) && unplaced.delete(line)) block.push(line);
      }
    }
    blocks.push(block);
  }
  return blocks;
}

/** Top to bottom, and left to right among those that start on one row. */
function byRows<Item>(items: Item[], boxOf: (item: Item) => Box): Item[] {
  const rows: { box: Box; items: Item[] }[] = [];
  for (const item of items.toSorted((a, b) => boxOf(a)[1] - boxOf(b)[1])) {
    const row = rows.at(-1);
    if (row && shareRow(row.box, boxOf(item))) row.items.push(item);
    else rows.push({ box: boxOf(item), items: [item] });
  }
  return rows.flatMap((row) => row.items.sort((a, b) => boxOf(a)[0] - boxOf(b)[0]));
}

/** Keeps each panel's lines together, so that two panels side by side are not read across. */
export function inReadingOrder(lines: TextLine[]): TextLine[] {
  const blocks = blocksOf(lines).map((block) => byRows(block, ({ box }) => box));
  return byRows(blocks, ([first]) => first?.box ?? [0, 0, 0, 0]).flat();
}
