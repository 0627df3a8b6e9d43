import type { Day, Graph, Hub, Star } from "./graph.ts";

export interface Point {
  x: number;
  y: number;
}
export interface Size {
  width: number;
  height: number;
}
export type Box = Point & Size;

export interface Layout {
  points: Map<Star, Point>;
  /** Each category's patch of sky, and the lines that join its stars into one figure. */
  figures: { hub: Hub; patch: Box; lines: [Point, Point][] }[];
  horizon: Point[];
}

const MARGIN_PX = 14;
const HORIZON_PX = 72;
const DAY_STEP_PX = 110;
/** Room for a hub and its name, counted in stars. */
const HUB_WEIGHT = 4;
const TRIES = 24;

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Numbers from 0 to 1 that depend on the seed alone. */
export function randomFrom(seed: string): () => number {
  const modulus = 2 ** 31 - 1;
  let state = [...seed].reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0)) % modulus, 7) || 1;
  return () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
}

const weightOf = (hubs: Hub[]) => hubs.reduce((sum, { stars }) => sum + stars.length + HUB_WEIGHT, 0);

/** Halves the box by weight, across its longer side, until each hub has its own. */
function share(hubs: Hub[], box: Box): { hub: Hub; patch: Box }[] {
  if (hubs.length <= 1) return hubs.map((hub) => ({ hub, patch: box }));
  const shareBefore = (cut: number) => weightOf(hubs.slice(0, cut)) / weightOf(hubs);
  const cuts = hubs.slice(1).map((_hub, index) => index + 1);
  const [cut = 1] = cuts.sort((a, b) => Math.abs(shareBefore(a) - 0.5) - Math.abs(shareBefore(b) - 0.5));
  // Names run sideways, so a wide patch is of more use than a tall one.
  const [start, length] =
    box.width > box.height * 1.3 ? (["x", "width"] as const) : (["y", "height"] as const);
  const first = box[length] * shareBefore(cut);
  return [
    ...share(hubs.slice(0, cut), { ...box, [length]: first }),
    ...share(hubs.slice(cut), { ...box, [start]: box[start] + first, [length]: box[length] - first }),
  ];
}

/** Oldest first, each star takes the roomiest of a few spots of its own, so a new one does not shuffle the rest. */
function scatter(hub: Hub, patch: Box, points: Map<Star, Point>): [Point, Point][] {
  const centre = { x: patch.x + patch.width / 2, y: patch.y + patch.height / 2 };
  const reach = 90 + 45 * Math.sqrt(hub.stars.length);
  const [across, down] = [Math.min(patch.width / 2 - 8, reach), Math.min(patch.height / 2 - 8, reach)];
  const underName = [-40, -20, 0, 20, 40].map((offset) => ({ x: centre.x + offset, y: centre.y + 24 }));
  const placed = [centre];
  points.set(hub, centre);
  for (const star of hub.stars.toSorted((a, b) => a.fact.saved_at.localeCompare(b.fact.saved_at))) {
    const random = randomFrom(star.name);
    const spots = Array.from({ length: TRIES }, () => {
      const [angle, radius] = [random() * 2 * Math.PI, Math.sqrt(random())];
      const spot = {
        x: centre.x + Math.cos(angle) * radius * across,
        y: centre.y + Math.sin(angle) * radius * down,
      };
      return { spot, room: Math.min(...[...placed, ...underName].map((other) => distance(spot, other))) };
    });
    const { spot } = spots.reduce((best, next) => (next.room > best.room ? next : best));
    placed.push(spot);
    points.set(star, spot);
  }
  const outwards = placed.toSorted((a, b) => distance(a, centre) - distance(b, centre));
  return outwards.slice(1).map((point, index) => {
    const inner = outwards.slice(0, index + 1);
    return [inner.reduce((a, b) => (distance(a, point) <= distance(b, point) ? a : b)), point];
  });
}

/** The same graph in the same size always gives the same picture. */
export function layOut({ hubs, days }: Graph, { width, height }: Size): Layout {
  const points = new Map<Star, Point>();
  const sky = {
    x: MARGIN_PX,
    y: MARGIN_PX,
    width: width - 2 * MARGIN_PX,
    height: height - MARGIN_PX - HORIZON_PX,
  };
  const figures = share(hubs, sky).map(({ hub, patch }) => ({
    hub,
    patch,
    lines: scatter(hub, patch, points),
  }));

  const onHorizon = (x: number) => ({ x, y: height - 50 + 20 * ((2 * x) / width - 1) ** 2 });
  const step = Math.min(DAY_STEP_PX, (width - 64) / Math.max(1, days.length - 1));
  days.forEach((day: Day, index) => {
    points.set(day, onHorizon(width / 2 + (index - (days.length - 1) / 2) * step));
  });
  const horizon = Array.from({ length: 41 }, (_, index) => onHorizon((index * width) / 40));
  return { points, figures, horizon };
}
