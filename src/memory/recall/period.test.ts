import { expect, test } from "vitest";
import { localDate } from "../facts/dates.ts";
import { periodIn } from "./period.ts";

/** A Wednesday. */
const NOW = new Date(2026, 2, 18, 15);

test.for([
  ["the boss last Tuesday", "2026-03-17", "2026-03-17"],
  ["last Wednesday", "2026-03-11", "2026-03-11"],
  ["yesterday", "2026-03-17", "2026-03-17"],
  ["the day before yesterday", "2026-03-16", "2026-03-16"],
  ["three days ago", "2026-03-15", "2026-03-15"],
  ["a couple of weeks ago", "2026-03-02", "2026-03-08"],
  ["last week", "2026-03-09", "2026-03-15"],
  ["last weekend", "2026-03-14", "2026-03-15"],
  ["last month", "2026-02-01", "2026-02-28"],
  ["in May 2023", "2023-05-01", "2023-05-31"],
  ["in May", "2025-05-01", "2025-05-31"],
  ["the last week of May, 2023", "2023-05-01", "2023-05-31"],
  ["on 7 July, 2023", "2023-07-07", "2023-07-07"],
  ["October 13th, 2023", "2023-10-13", "2023-10-13"],
  ["the 2nd of Jan", "2026-01-02", "2026-01-02"],
  ["2024-02-29", "2024-02-29", "2024-02-29"],
  ["in 2022", "2022-01-01", "2022-12-31"],
  ["2023年5月", "2023-05-01", "2023-05-31"],
  ["我昨天说了什么", "2026-03-17", "2026-03-17"],
  ["一昨日", "2026-03-16", "2026-03-16"],
])("%s is from %s to %s", ([query, first, last]) => {
  const { period } = periodIn(query, NOW);
  expect([period.from, period.to - 1].map((at) => localDate(new Date(at)))).toEqual([first, last]);
});

test.for([
  "May I have the key?",
  "Cyberpunk 2077",
  "the march on the city",
  "the last day of the siege",
  "ages ago",
])("%s names no time", (query) => expect(periodIn(query, NOW).period).toBeUndefined());

test("the subject is what is left", () => {
  expect(periodIn("The boss last Tuesday", NOW).rest.trim()).toBe("the boss");
});
