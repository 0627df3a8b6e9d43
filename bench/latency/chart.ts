import { inMs } from "../support/report.ts";

export interface Panel {
  title: string;
  bars: { name: string; p50: number; p95: number; note: string }[];
}

const WIDTH = 900;
const LABEL_WIDTH = 180;
const BAR_WIDTH = 400;
const ROW = 26;

/** One bar a side, solid to the median and pale to the 95th percentile. Each panel has its own scale. */
export function chart(panels: Panel[]): string {
  let y = 8;
  const shapes = panels.flatMap(({ title, bars }) => {
    const scale = BAR_WIDTH / Math.max(...bars.map(({ p95 }) => p95));
    y += ROW + 8;
    const heading = `<text x="20" y="${y}" font-weight="600">${title}</text>`;
    return [
      heading,
      ...bars.flatMap(({ name, p50, p95, note }) => {
        y += ROW;
        const fill = name.startsWith("Tagalong") ? "#f59e4b" : "#7d8aa5";
        const bar = (ms: number, opacity: number) =>
          `<rect x="${LABEL_WIDTH}" y="${y - 14}" width="${Math.round(ms * scale)}" height="18" rx="3" fill="${fill}" opacity="${opacity}"/>`;
        return [
          `<text x="20" y="${y}">${name}</text>`,
          bar(p95, 0.3),
          bar(p50, 1),
          `<text x="${LABEL_WIDTH + BAR_WIDTH + 14}" y="${y}">${inMs(p50)} / ${inMs(p95)}, ${note}</text>`,
        ];
      }),
    ];
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + ROW}" font-family="sans-serif" font-size="13" fill="#e6e9f0">
<title>Time to first audio, p50 and p95</title>
<rect width="100%" height="100%" rx="8" fill="#14171f"/>
${shapes.join("\n")}
</svg>
`;
}
