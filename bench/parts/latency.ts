import { StageName } from "../../src/protocol/timings.ts";
import { chart } from "../latency/chart.ts";
import { latencyClips } from "../latency/clips.ts";
import { type Comparison, withRealModel, withRealSpeech, withStandIns } from "../latency/comparisons.ts";
import type { Outcome } from "../latency/driver.ts";
import type { Part } from "../support/part.ts";
import { inMs, outOf, type Table } from "../support/report.ts";
import { median, percentile } from "../support/statistics.ts";

/** A turn with a real model takes several times as long, so it gets every third clip. */
const REAL_MODEL_STRIDE = 3;

function summary(outcomes: Outcome[]) {
  const times = outcomes.map(({ firstAudioMs }) => firstAudioMs ?? Number.POSITIVE_INFINITY);
  const share = (happened: (outcome: Outcome) => boolean) =>
    outOf(outcomes.filter(happened).length, outcomes.length);
  return {
    p50: median(times),
    p95: percentile(times, 0.95),
    cutShort: share(({ cutShort }) => cutShort),
    spokeEarly: share(({ spokeEarly }) => spokeEarly),
    unanswered: share(({ firstAudioMs }) => firstAudioMs === undefined),
  };
}

const comparisonTable = ({ title, sides }: Comparison): Table => ({
  title,
  columns: ["Side", "p50", "p95", "Cut short", "Spoke early", "Unanswered"],
  rows: sides.map(({ name, outcomes }) => {
    const { p50, p95, cutShort, spokeEarly, unanswered } = summary(outcomes);
    return [name, inMs(p50), inMs(p95), cutShort, spokeEarly, unanswered];
  }),
});

function stageTable(comparisons: Comparison[]): Table {
  const stagesOf = ({ sides }: Comparison, wanted: StageName) =>
    (sides[0]?.outcomes ?? []).flatMap(
      ({ timings }) => timings?.stages.find(({ name }) => name === wanted) ?? [],
    );
  const rows = StageName.options.map((name) => [
    name,
    ...comparisons.map((comparison) => {
      const stages = stagesOf(comparison, name);
      if (stages.length === 0) return "";
      const lasts = median(stages.map(({ start_ms, end_ms }) => end_ms - start_ms));
      return `${inMs(lasts)}, done at ${inMs(median(stages.map(({ end_ms }) => end_ms)))}`;
    }),
  ]);
  return {
    title: "Tagalong's stages: medians, counted from the last frame that sounded like speech",
    columns: ["Stage", ...comparisons.map(({ title }) => title)],
    rows: rows.filter(([, ...cells]) => cells.some(Boolean)),
  };
}

export const latency: Part = async ({ model, sides, comparison, save }) => {
  const clips = await latencyClips();
  const fewer = clips.filter((_, index) => index % REAL_MODEL_STRIDE === 0);
  const runs = [
    () => withStandIns(clips, sides),
    () => withRealSpeech(clips, sides),
    () => withRealModel(fewer, model, sides),
  ];
  const comparisons: Comparison[] = [];
  for (const [index, run] of runs.entries())
    if (!comparison || comparison === index + 1) comparisons.push(await run());
  const panels = comparisons.map(({ title, sides }) => ({
    title,
    bars: sides.map(({ name, outcomes }) => {
      const { p50, p95, cutShort } = summary(outcomes);
      return { name, p50, p95, note: `${cutShort} cut short` };
    }),
  }));
  await save("latency.json", JSON.stringify(comparisons, null, 1));
  await save("latency.svg", chart(panels));
  return [...comparisons.map(comparisonTable), stageTable(comparisons)];
};
