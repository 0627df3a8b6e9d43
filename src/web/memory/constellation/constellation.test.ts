import { expect, test } from "vitest";
import { CATEGORIES } from "../categories.ts";
import { graphOf, MOST_DAYS, MOST_FACTS, starsOf } from "./graph.ts";
import { placeLabels } from "./labels.ts";
import { distance, layOut } from "./layout.ts";
import { sharedWords } from "./shared-words.ts";

function fact(content, fields) {
  const at = new Date(2026, 2, fields?.day ?? 14, 23, 30).toISOString();
  return { id: content, content, category: "events", pinned: false, event_at: at, saved_at: at, ...fields };
}
const many = (count, categoryOf) =>
  Array.from({ length: count }, (_, index) =>
    fact(`Opened chest number ${index}`, { category: categoryOf(index), day: index % 90 }),
  );

test.for([
  [["Owes Maren gold", "Maren’s boat sank"], ["Maren"]],
  [["Met Ori", "ori fled"], ["Ori"]],
  [["Lost the lantern", "A lantern is needed"], ["lantern"]],
  [["ドラゴンを倒した", "ドラゴンが怖い"], ["ドラゴン"]],
  [["The player wants a bow", "The player wants a nap"], []],
  [["Has a bow. Has a map", "Has 12000 gold", "Paid 12000"], []],
  [["a", "b", "c", "d", "e"].map((letter) => `quest ${letter}`), []],
])("%j share %j", ([texts, words]) => {
  expect(sharedWords(texts).map(({ word }) => word)).toEqual(words);
});

test("a fact leads to its local day, or to the month that the journal has made of it", () => {
  const journal = [{ date: "2026-02" }, { date: "2026-03-20" }];
  const { days, links } = graphOf([fact("New"), fact("Old", { day: -3 })], journal);
  expect(days.map(({ date }) => date)).toEqual(["2026-02", "2026-03-14", "2026-03-20"]);
  expect(links.map(({ from, to }) => [from.name, to.date])).toEqual([
    ["Old", "2026-02"],
    ["New", "2026-03-14"],
  ]);
});

test("a large memory is cut down, keeping small categories and pinned facts", () => {
  const oldest = [fact("Pinned", { pinned: true }), fact("Rare", { category: "health" })];
  const graph = graphOf([...many(10_000, () => "events"), ...oldest], []);
  const names = graph.hubs.flatMap(({ stars }) => stars.map(({ name }) => name));
  expect([names.length, graph.days.length]).toEqual([MOST_FACTS, MOST_DAYS]);
  expect(names).toEqual(expect.arrayContaining(["Pinned", "Rare", "Opened chest number 0"]));
});

const MIXES = {
  one: many(1, () => "plans"),
  even: many(500, (index) => CATEGORIES[index % 7]),
  lopsided: many(500, (index) => CATEGORIES[index] ?? "events"),
};
const SIZES = [
  { width: 340, height: 480 },
  { width: 660, height: 430 },
  { width: 990, height: 730 },
];

test.for(Object.keys(MIXES).flatMap((mix) => SIZES.map((size) => [mix, size])))(
  "with %s facts in %j, stars and names stay inside and apart",
  ([mix, size]) => {
    const graph = graphOf(MIXES[mix], []);
    const { points } = layOut(graph, size);
    const labels = placeLabels(starsOf(graph), points, size);
    const outside = ({ x, y, width = 0, height = 0 }) =>
      !(x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height);
    const clashing = (all, clash) => all.filter((a) => all.some((b) => a !== b && clash(a, b)));
    const overlap = (a, b) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

    expect(points.size).toBe(starsOf(graph).length);
    expect([...points.values(), ...labels].filter(outside)).toEqual([]);
    expect(clashing([...points.values()], (a, b) => distance(a, b) < 10)).toEqual([]);
    expect(clashing(labels, overlap).map(({ lines }) => lines)).toEqual([]);
  },
);
