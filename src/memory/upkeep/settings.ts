import { number, toggle } from "../../core/settings.ts";

export const upkeepSettings = {
  memory_extraction: toggle(true, {
    group: "memory",
    label: "Pick up facts unasked",
    help: "After you speak, the model looks for lasting facts in your words. Off, only what you ask for is saved.",
  }),
  memory_consolidation: toggle(true, {
    group: "memory",
    label: "Tidy facts and keep a journal",
    help: "While the computer is idle, the model merges repeated facts and sums up each day.",
  }),
  memory_story: toggle(true, {
    group: "memory",
    label: "Sum up long chats",
    help: "Messages that no longer fit in the prompt are kept there as a short story so far.",
    level: "advanced",
  }),
  memory_job_seconds: number(
    120,
    { min: 0.1, max: 1_800, step: 0.1 },
    {
      group: "memory",
      label: "Seconds for background work",
      help: "The longest that the model may take over one request of memory's own.",
      level: "advanced",
    },
  ),
};
