import { formatDate } from "../../format.ts";
import type { Star } from "./graph.ts";
import type { Box, Point, Size } from "./layout.ts";

export type Label = Box & { star: Star; lines: string[] };

export const LINE_PX = 14;
const LINE_CHARS = 20;
const STAR_PX = 5;
const GAP_PX = 9;
const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Extended_Pictographic}]/u;

/** An estimate: measuring would make the picture depend on whether the font has loaded. */
const widthOf = (text: string) =>
  [...text].reduce((sum, letter) => sum + (WIDE.test(letter) ? 12 : /[\p{Lu}mw]/u.test(letter) ? 9 : 5.7), 0);

/** A fact's opening words, on at most two short lines. */
function linesOf(content: string): string[] {
  const words = content
    .replace(/^(?:the )?player(?:['’]s)? /i, "")
    .replace(/\s+/g, " ")
    .replace(/\.$/, "");
  const most = WIDE.test(words) ? LINE_CHARS / 2 : LINE_CHARS;
  const lines = words.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)|\\S{1,${most}}`, "gu")) ?? [];
  return lines.slice(0, 2).map((line, index) => (index === 1 && lines.length > 2 ? `${line}…` : line));
}

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width + 4 && b.x < a.x + a.width + 4 && a.y < b.y + b.height + 2 && b.y < a.y + a.height + 2;

/** Those that face away from the hub come first, since the figure's lines run towards it. */
function choices(star: Star, { x, y }: Point, hub: Point | undefined): Label[] {
  const lines =
    star.kind === "fact"
      ? linesOf(star.name)
      : [star.kind === "hub" ? star.name : formatDate(star.date, "short")];
  const width = Math.max(...lines.map(widthOf)) * (star.kind === "hub" ? 1.2 : 1);
  const height = lines.length * LINE_PX;
  const below = { x: x - width / 2, y: y + (star.kind === "hub" ? 16 : GAP_PX) };
  const around = [
    { x: x + GAP_PX + 1, y: y - height / 2 },
    { x: x - GAP_PX - 1 - width, y: y - height / 2 },
    { x: x - width / 2, y: y - GAP_PX - height },
  ];
  const fromHub = (corner: Point) => {
    const [dx, dy] = [corner.x + width / 2 - x, corner.y + height / 2 - y];
    return hub ? (dx * (x - hub.x) + dy * (y - hub.y)) / Math.hypot(dx, dy) : 0;
  };
  return [...(star.kind === "fact" ? around : []), below]
    .sort((a, b) => fromHub(b) - fromHub(a))
    .map((corner) => ({ ...corner, width, height, star, lines }));
}

/** Names as many of the `wanted` stars as there is clear sky for, in that order. Hubs are always named. */
export function placeLabels(wanted: Star[], points: Map<Star, Point>, { width, height }: Size): Label[] {
  const taken: Box[] = [...points].map(([{ kind }, { x, y }]) => {
    const radius = kind === "hub" ? 2 * STAR_PX : STAR_PX;
    return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  });
  const isClear = (box: Box) =>
    box.x >= 6 &&
    box.y >= 6 &&
    box.x + box.width <= width - 6 &&
    box.y + box.height <= height - 4 &&
    !taken.some((other) => overlap(box, other));
  const hubs = new Map(
    [...points].filter(([{ kind }]) => kind === "hub").map(([hub, at]) => [hub.category, at]),
  );
  return wanted.flatMap((star) => {
    const point = points.get(star);
    const label =
      point &&
      choices(star, point, hubs.get(star.category)).find((box) => star.kind === "hub" || isClear(box));
    if (label) taken.push(label);
    return label ?? [];
  });
}
