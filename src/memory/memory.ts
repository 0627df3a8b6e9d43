import type { Contribution, Services } from "../core/feature.ts";
import { createChatLog } from "./chats/chat-log.ts";
import { createChats } from "./chats/chats.ts";
import { createFacts } from "./facts/facts.ts";
import { createForgetting } from "./facts/forgetting.ts";
import { refile } from "./facts/refiling.ts";
import { factRoutes } from "./facts/routes.ts";
import { factTools, rememberingInPassing } from "./facts/tools.ts";
import { transferRoutes } from "./facts/transfer-routes.ts";
import { createLedger } from "./ledger.ts";
import { openGames } from "./playthroughs/games.ts";
import { createRecaps } from "./playthroughs/recap.ts";
import { gameRoutes, timelineRoutes } from "./playthroughs/routes.ts";
import { createTimelines } from "./playthroughs/timeline.ts";
import { playthroughTools } from "./playthroughs/tools.ts";
import { memoryContext } from "./prompt-context.ts";
import { createMeanings, type MeaningParts } from "./recall/meanings.ts";
import { createRecall } from "./recall/recall.ts";
import { recallRoutes } from "./recall/routes.ts";
import { recallTools } from "./recall/tools.ts";
import type { memorySettings } from "./settings.ts";
import { startUpkeep } from "./upkeep/upkeep.ts";

export type Memory = Awaited<ReturnType<typeof openMemory>>;

/** Chats, facts, playthroughs and recall, wired together. */
export async function openMemory(
  services: Services<typeof memorySettings>,
  indexing: Pick<MeaningParts, "embedder" | "whenQuiet">,
) {
  const { media, clock, changed, settings, thinker } = services;
  const meanings = createMeanings({ ...services, ...indexing });
  const ledger = createLedger(meanings.watched, clock, (topic) => {
    changed(topic);
    if (topic === "memory") upkeep.wake();
  });
  const games = await openGames(ledger);
  const timelines = createTimelines(ledger, games);
  const recaps = createRecaps(ledger, games, timelines, settings);
  const facts = createFacts(ledger);
  const recall = createRecall(ledger, games, {
    meanings,
    thinker,
    clock,
    reranks: () => settings.current.memory_rerank,
  });
  const forgetting = createForgetting(ledger, facts, recall);
  const chats = { ...createChats(ledger, media, games), log: createChatLog(ledger, media, games) };
  games.onArrival((run, firstTime) => refile(facts, run, firstTime, ledger.now()));

  const parts = { ...ledger, games, timelines, recaps, facts, recall, forgetting, settings };
  const upkeep = startUpkeep({ ...services, ...parts }, chats.log, clock);
  const contributions: Contribution[] = [
    { context: memoryContext(parts) },
    upkeep.contribution,
    {
      context: rememberingInPassing(parts, services.logFault),
      tools: factTools(parts),
      routes: [...factRoutes(facts, forgetting, games), ...transferRoutes(facts, games)],
    },
    {
      tools: playthroughTools(parts),
      routes: [...gameRoutes(games, recaps), ...timelineRoutes(games, timelines)],
    },
    { tools: recallTools(parts), routes: recallRoutes(recall) },
  ];
  return { chats, games, recaps, meanings, contributions };
}
