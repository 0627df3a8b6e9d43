import { number, toggle } from "../core/settings.ts";
import { upkeepSettings } from "./upkeep/settings.ts";

export const memorySettings = {
  memory_rag_limit: number(
    30,
    { min: 0, max: 2_000, step: 1 },
    {
      group: "memory",
      label: "Game facts sent to the model",
      help: "Past this many, only the newest and the most relevant go into the prompt. 0 sends as many as fit.",
    },
  ),
  memory_rerank: toggle(false, {
    group: "memory",
    label: "Let the model sort search results",
    help: "A search of your memories takes up to three seconds longer, and the language model reads what was found.",
    level: "advanced",
  }),
  welcome_back_hours: number(
    6,
    { min: 0, max: 720, step: 1 },
    {
      group: "memory",
      label: "Recap after a break",
      help: "After this many hours away, you are welcomed back and told where you were. 0 never does.",
    },
  ),
  ...upkeepSettings,
};
