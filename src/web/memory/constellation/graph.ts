import type { Category, Fact, JournalEntry } from "../../../protocol/memory.ts";
import { dateOf, formatDate } from "../../format.ts";
import { CATEGORIES, CATEGORY_NAMES } from "../categories.ts";
import { sharedWords } from "./shared-words.ts";

export const MOST_FACTS = 120;
export const MOST_DAYS = 12;

interface Named {
  id: string;
  name: string;
}
export type FactStar = Named & { kind: "fact"; category: Category; fact: Fact };
/** `total` counts the facts that were left out too. */
export type Hub = Named & { kind: "hub"; category: Category; stars: FactStar[]; total: number };
export type Day = Named & { kind: "day"; category?: undefined; date: string; entries: JournalEntry[] };
export type Star = FactStar | Hub | Day;

export type Link = { from: FactStar } & ({ to: FactStar; word: string } | { to: Day; word?: undefined });

export interface Graph {
  hubs: Hub[];
  /** Oldest first. */
  days: Day[];
  links: Link[];
}

/** Every category gets an equal share of the room, and passes on what it does not need. */
function hubsOf(newestFirst: Fact[]): Hub[] {
  const byCategory = Map.groupBy(newestFirst, ({ category }) => category);
  const smallestFirst = [...byCategory].sort(([, a], [, b]) => a.length - b.length);
  let room = MOST_FACTS;
  return smallestFirst
    .map(([category, facts], index): Hub => {
      const stars = facts
        .toSorted((a, b) => Number(b.pinned) - Number(a.pinned))
        .slice(0, Math.floor(room / (smallestFirst.length - index)))
        .map(
          (fact): FactStar => ({ kind: "fact", id: `fact ${fact.id}`, name: fact.content, category, fact }),
        );
      room -= stars.length;
      return {
        kind: "hub",
        id: category,
        name: CATEGORY_NAMES[category],
        category,
        stars,
        total: facts.length,
      };
    })
    .sort((a, b) => CATEGORIES.indexOf(a.category) - CATEGORIES.indexOf(b.category));
}

function wordLinks(stars: FactStar[]): Link[] {
  const links = new Map<string, Link>();
  for (const { word, texts } of sharedWords(stars.map(({ name }) => name))) {
    const sharing = texts.flatMap((index) => stars[index] ?? []);
    for (const [index, from] of sharing.entries())
      for (const to of sharing.slice(index + 1)) {
        const pair = `${from.id} ${to.id}`;
        if (!links.has(pair)) links.set(pair, { from, to, word });
      }
  }
  return [...links.values()];
}

export function graphOf(newestFirst: Fact[], journal: JournalEntry[]): Graph {
  const hubs = hubsOf(newestFirst);
  const stars = hubs.flatMap((hub) => hub.stars);
  const written = Map.groupBy(journal, ({ date }) => date);
  // The journal keeps old days as one entry for their month.
  const told = Map.groupBy(stars, ({ fact }) => {
    const day = dateOf(fact.event_at);
    return [day, day.slice(0, 7)].find((date) => written.has(date)) ?? day;
  });
  const days = [...new Set([...written.keys(), ...told.keys()])]
    .sort()
    .slice(-MOST_DAYS)
    .map(
      (date): Day => ({
        kind: "day",
        id: date,
        name: formatDate(date),
        date,
        entries: written.get(date) ?? [],
      }),
    );
  const dayLinks = days.flatMap((to) => (told.get(to.date) ?? []).map((from) => ({ from, to })));
  return { hubs, days, links: [...wordLinks(stars), ...dayLinks] };
}

export const starsOf = ({ hubs, days }: Graph): Star[] => [
  ...hubs,
  ...days,
  ...hubs.flatMap(({ stars }) => stars),
];

export function neighboursOf(star: Star, { links }: Graph): { star: Star; word?: string }[] {
  if (star.kind === "hub") return star.stars.map((member) => ({ star: member }));
  return links
    .filter(({ from, to }) => from === star || to === star)
    .map(({ from, to, word }) => ({ star: from === star ? to : from, word }));
}
