import type { Category } from "../../protocol/memory.ts";

export const CATEGORY_NAMES: Record<Category, string> = {
  preferences: "Preferences",
  family: "Family",
  boundaries: "Boundaries",
  events: "Events",
  plans: "Plans",
  work: "Work",
  health: "Health",
};

export const CATEGORIES = Object.keys(CATEGORY_NAMES) as Category[];
