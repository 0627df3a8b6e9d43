import { defineFeature } from "../core/feature.ts";
import { factRoutes } from "./fact-routes.ts";
import { createFacts } from "./facts.ts";
import { memoryMigrations } from "./migrations.ts";
import { memoryContext } from "./prompt-context.ts";
import { createRecall } from "./recall.ts";
import { memoryTools } from "./tools.ts";

export const memory = defineFeature({
  migrations: memoryMigrations,
  start({ database, clock, changed }) {
    const facts = createFacts(database, clock, () => changed("memory"));
    const recall = createRecall(database);
    return {
      tools: memoryTools(facts, recall, clock.date),
      routes: factRoutes(facts, recall),
      context: memoryContext(facts, recall),
    };
  },
});
