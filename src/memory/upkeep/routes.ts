import { z } from "zod";
import { defineRoute, OK, type Route } from "../../core/route.ts";
import { Ok } from "../../protocol/common.ts";
import { Consolidation, JournalEntry } from "../../protocol/memory.ts";
import type { Journal } from "../summaries/journal.ts";
import type { Consolidations } from "./consolidation.ts";

const RUNS = "/api/memory/consolidations";

export const upkeepRoutes = (
  consolidations: Consolidations,
  journal: Journal,
  tidyNow: () => Promise<Consolidation>,
): Route[] => [
  defineRoute({
    method: "get",
    path: RUNS,
    summary: "List the runs of tidying that changed something, newest first",
    reply: z.array(Consolidation),
    handle: consolidations.list,
  }),
  defineRoute({
    method: "post",
    path: RUNS,
    summary: "Bring the journal up to date and tidy the facts now",
    reply: Consolidation,
    handle: tidyNow,
  }),
  defineRoute({
    method: "delete",
    path: `${RUNS}/{id}`,
    summary: "Undo a run of tidying",
    params: z.object({ id: z.coerce.number("expected a run's number").int() }),
    reply: Ok,
    handle: ({ params }) => consolidations.undo(params.id).then(() => OK),
  }),
  defineRoute({
    method: "get",
    path: "/api/journal",
    summary: "The journal's days and, for older times, months, newest first",
    reply: z.array(JournalEntry),
    handle: journal.entries,
  }),
];
