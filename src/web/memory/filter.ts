import type { Fact } from "../../protocol/memory.ts";

/** An empty value lets everything through. */
export interface Filter {
  words: string;
  scope: string;
  process: string;
  category: string;
}

export const NO_FILTER: Filter = { words: "", scope: "", process: "", category: "" };

export const SCOPE_FILTERS: Record<string, { label: string; fits: (fact: Fact) => boolean }> = {
  user: { label: "About you", fits: ({ scope }) => scope === "user" },
  game: { label: "Whole games", fits: ({ scope }) => scope === "game" },
  session: { label: "Playthroughs", fits: ({ scope }) => scope === "session" },
  unassigned: { label: "Unassigned", fits: ({ unassigned }) => unassigned },
  pinned: { label: "Pinned", fits: ({ pinned }) => pinned },
};

/** Without case, accents or the difference between apostrophes. */
export const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("’", "'")
    .toLowerCase();

/** Newest first. The text is folded once, so that each keystroke only compares. */
export function searchable(facts: Fact[]): (filter: Filter) => Fact[] {
  const rows = facts
    .map((fact) => ({ fact, at: Date.parse(fact.saved_at), text: folded(fact.content) }))
    .reverse()
    .sort((a, b) => b.at - a.at);
  return ({ words, scope, process, category }) => {
    const wanted = folded(words).split(/\s+/);
    return rows
      .filter(
        ({ fact, text }) =>
          (SCOPE_FILTERS[scope]?.fits(fact) ?? true) &&
          (!process || fact.process === process) &&
          (!category || fact.category === category) &&
          wanted.every((word) => text.includes(word)),
      )
      .map(({ fact }) => fact);
  };
}
