import { type MouseEvent, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import { type Graph, type Link, neighboursOf, type Star } from "./graph.ts";
import { LINE_PX, placeLabels } from "./labels.ts";
import { distance, type Layout, layOut, type Point, randomFrom, type Size } from "./layout.ts";

/** More than these make a thicket. A chosen star shows all of its own. */
const LINKS_AT_REST = { word: 24, day: 18 };
const PX_PER_LABEL = 20_000;
/** A finger need not land on the star itself. */
const REACH_PX = 26;

const random = randomFrom("dust");
const DUST = Array.from({ length: 110 }, () => ({
  cx: `${random() * 100}%`,
  cy: `${random() * 88}%`,
  r: 0.4 + random() * 0.5,
  opacity: 0.1 + random() * 0.3,
}));

/** Taken evenly, so that one name or one day does not get them all. */
const thinned = (links: Link[], most: number) =>
  links.filter((_link, index) => index % Math.ceil(links.length / most) === 0);

const through = (points: Point[]) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;

function curveOf({ from, to, word }: Link, { points }: Layout): string {
  const [a, b] = [points.get(from), points.get(to)];
  if (!a || !b) return "";
  const bend = word
    ? { x: (a.x + b.x) / 2 + (b.y - a.y) * 0.18, y: (a.y + b.y) / 2 - Math.abs(b.x - a.x) * 0.14 }
    : { x: b.x, y: (a.y + b.y) / 2 };
  return `M${a.x} ${a.y}Q${bend.x} ${bend.y} ${b.x} ${b.y}`;
}

function Shape({ star }: { star: Star }) {
  if (star.kind === "day")
    return <circle r={4.5} className={star.entries.length > 0 ? "" : "sky-unwritten"} />;
  if (star.kind === "hub") return <path d="M0-12Q1.6-1.6 12 0Q1.6 1.6 0 12Q-1.6 1.6-12 0Q-1.6-1.6 0-12" />;
  return star.fact.pinned ? <path d="M0-5.5L4.5 0L0 5.5L-4.5 0Z" /> : <circle r={2.8} />;
}

interface Props {
  graph: Graph;
  chosen: Star | undefined;
  onChoose: (star: Star | undefined) => void;
}

function Picture({ graph, chosen, onChoose, size }: Props & { size: Size }) {
  const id = useId();
  const layout = useMemo(() => layOut(graph, size), [graph, size]);
  const { points, figures, horizon } = layout;
  const lit = chosen && [chosen, ...neighboursOf(chosen, graph).map(({ star }) => star)];

  // Taking the categories in turns names some stars of each.
  const inTurns = graph.hubs
    .flatMap(({ stars }) => stars.map((star, rank) => ({ star, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ star }) => star);
  const wanted = new Set([
    ...graph.hubs,
    ...(lit ?? []),
    ...graph.days.toReversed(),
    ...(lit ? [] : inTurns),
  ]);
  const mostLabels = graph.hubs.length + graph.days.length + (size.width * size.height) / PX_PER_LABEL;
  // A name may cover a dimmed star.
  const inTheWay = new Map([...points].filter(([star]) => wanted.has(star)));
  const labels = placeLabels([...wanted], inTheWay, size).slice(0, mostLabels);
  const links = chosen
    ? graph.links.filter(({ from, to }) => from === chosen || to === chosen)
    : [
        ...thinned(
          graph.links.filter(({ word }) => word),
          LINKS_AT_REST.word,
        ),
        ...thinned(
          graph.links.filter(({ word }) => !word),
          LINKS_AT_REST.day,
        ),
      ];

  function chooseNearest({ currentTarget, clientX, clientY }: MouseEvent) {
    const { left, top } = currentTarget.getBoundingClientRect();
    const at = { x: clientX - left, y: clientY - top };
    const [nearest] = [...points].sort(([, a], [, b]) => distance(a, at) - distance(b, at));
    const named = labels.find(
      ({ x, y, width, height }) => at.x >= x && at.x <= x + width && at.y >= y && at.y <= y + height,
    );
    onChoose(named?.star ?? (nearest && distance(nearest[1], at) <= REACH_PX ? nearest[0] : undefined));
  }
  const looks = (star: Star) => ({
    "data-category": star.category,
    "data-dim": lit && !lit.includes(star) ? "" : undefined,
  });

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list under the picture offers every star to the keyboard
    <svg role="img" aria-label="A map of memory. The list below holds the same." onClick={chooseNearest}>
      {DUST.map((speck) => (
        <circle key={speck.cx} {...speck} fill="#fff" />
      ))}
      {figures.map(({ hub, patch, lines }) => (
        <g key={hub.id} {...looks(hub)}>
          <radialGradient id={id + hub.id}>
            <stop stopOpacity={0.2} />
            <stop offset={0.5} stopOpacity={0.07} />
            <stop offset={1} stopOpacity={0} />
          </radialGradient>
          <ellipse
            cx={patch.x + patch.width / 2}
            cy={patch.y + patch.height / 2}
            rx={patch.width * 0.72}
            ry={patch.height * 0.72}
            fill={`url(#${id}${hub.id})`}
          />
          <path className="sky-figure" d={lines.map(through).join("")} />
        </g>
      ))}
      <path className="sky-horizon" d={`${through(horizon)}V${size.height + 1}H-1Z`} />
      {links.map((link) => (
        <path
          key={link.from.id + link.to.id}
          className="sky-link"
          data-to={link.to.kind}
          data-lit={chosen && ""}
          d={curveOf(link, layout)}
        />
      ))}
      {[...points].map(([star, { x, y }]) => (
        <g key={star.id} className="sky-star" transform={`translate(${x} ${y})`} {...looks(star)}>
          <title>{star.name}</title>
          <circle className="sky-halo" r={star.kind === "hub" ? 14 : 7} />
          {star === chosen && <circle className="sky-ring" r={star.kind === "hub" ? 15 : 8.5} />}
          <Shape star={star} />
        </g>
      ))}
      {labels.map(({ star, lines, x, y, width }) => {
        const side = Math.sign(Math.round(x + width / 2 - (points.get(star)?.x ?? 0)));
        const anchor = x + (width * (1 - side)) / 2;
        return (
          <text
            key={star.id}
            className="sky-label"
            data-kind={star.kind}
            textAnchor={side === 0 ? "middle" : side > 0 ? "start" : "end"}
            x={anchor}
            y={y + LINE_PX - 3}
            {...looks(star)}
          >
            {lines[0]}
            <tspan x={anchor} dy={LINE_PX}>
              {lines[1]}
            </tspan>
          </text>
        );
      })}
    </svg>
  );
}

/** Laid out in pixels, so that names keep their size on any screen. Nothing in it moves. */
export function Sky(props: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry?.contentRect));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} className="sky">
      {size && <Picture {...props} size={size} />}
    </div>
  );
}
