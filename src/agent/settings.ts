import { number, text, toggle } from "../core/settings.ts";

export const agentSettings = {
  user_display_name: text("You", {
    group: "general",
    label: "Your name",
    help: "Shown on your messages, and told to the companion.",
  }),
  custom_instructions: text("", {
    group: "general",
    label: "Instructions",
    help: "Anything that the companion should keep in mind in every chat.",
    multiline: true,
    placeholder: "Be blunt. I play on the hardest difficulty.",
  }),
  context_window_messages: number(
    40,
    { min: 0, max: 2_000, step: 1 },
    {
      group: "memory",
      label: "Messages sent to the model",
      help: "At most this many of a chat's latest messages go into the prompt. 0 sends as many as fit.",
    },
  ),
  max_reply_tokens: number(
    1_024,
    { min: 32, max: 32_000, step: 1 },
    {
      group: "model",
      label: "Longest reply",
      help: "In tokens, reasoning included. Never more than a quarter of the model's context.",
      level: "advanced",
    },
  ),
  draft_on_paid_models: toggle(false, {
    group: "model",
    label: "Start early on paid models",
    help: "Starts the answer during your pauses. It is quicker, but you pay for drafts that are thrown away.",
    level: "advanced",
  }),
  screenshot_max_width: number(
    960,
    { min: 64, max: 7_680, step: 1 },
    {
      group: "model",
      label: "Picture width",
      help: "Pictures are shrunk to this many pixels for a model that can see. Text is always read at full size.",
      level: "advanced",
    },
  ),
  screenshot_jpeg_quality: number(
    70,
    { min: 1, max: 100, step: 1 },
    {
      group: "model",
      label: "Picture quality",
      help: "JPEG quality of pictures sent to a model.",
      level: "advanced",
    },
  ),
};
