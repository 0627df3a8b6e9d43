import { address, choice, number, type Settings, secret } from "../../core/settings.ts";
import type { modelSettings } from "../models/settings.ts";

const forServers = { key: "llm_provider", values: ["custom"] };

export const languageSettings = {
  llm_provider: choice(
    "embedded",
    [
      { value: "embedded", label: "On this computer", help: "No key, no account, and nothing is sent out." },
      { value: "custom", label: "A server", help: "Any OpenAI-compatible server, local or in the cloud." },
    ],
    { group: "model", label: "Where the language model runs", help: "What writes the replies." },
  ),
  custom_openai_base_url: address("", {
    group: "model",
    label: "Server address",
    help: "The address of an OpenAI-compatible server, with or without /v1.",
    placeholder: "http://127.0.0.1:1234/v1",
    shownWhen: forServers,
  }),
  custom_openai_api_key: secret({
    group: "model",
    label: "API key",
    help: "Sent only to that server. Most local servers need none.",
    shownWhen: forServers,
  }),
  llm_context_tokens: number(
    0,
    { min: 0, max: 1_048_576, step: 512 },
    {
      group: "model",
      label: "Context size",
      help: "How many tokens of conversation the model reads. More takes more memory. 0 chooses by the model.",
      level: "advanced",
    },
  ),
  llm_temperature: number(
    0.5,
    { min: 0, max: 1.5, step: 0.1 },
    {
      group: "model",
      label: "Variety of replies",
      help: "The embedded model's temperature. At 0 it always takes its likeliest word.",
      level: "advanced",
    },
  ),
  llm_vision: choice(
    "auto",
    [
      { value: "auto", label: "Find out" },
      { value: "on", label: "Send pictures" },
      { value: "off", label: "Send only their text" },
    ],
    {
      group: "model",
      label: "Pictures",
      help: "Whether the server's model is sent pictures, or only the text read from them.",
      shownWhen: forServers,
      level: "advanced",
    },
  ),
  llm_stall_seconds: number(
    60,
    // Node gives up on a silent server after five minutes by itself.
    { min: 0.1, max: 290, step: 0.1 },
    {
      group: "model",
      label: "Seconds to wait for the server",
      help: "A server that writes nothing for this long has stalled, and the turn ends.",
      shownWhen: forServers,
      level: "advanced",
    },
  ),
  llm_paid: choice(
    "auto",
    [
      { value: "auto", label: "Unless it is on my own network" },
      { value: "yes", label: "Yes" },
      { value: "no", label: "No" },
    ],
    {
      group: "model",
      label: "The server charges for requests",
      help: "A server that charges is not asked for a reply before you have finished speaking.",
      shownWhen: forServers,
      level: "advanced",
    },
  ),
};

export type LanguageSettings = Settings<typeof languageSettings & typeof modelSettings>;
