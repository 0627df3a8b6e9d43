import type { ChatModel, ModelEvent, ModelRequest } from "../core/chat-model.ts";
import { prompt } from "./prompt-files.ts";

/** Fewer could be chance: "If you do not know the way, ..." */
const TELLTALE_WORDS = 7;
const MOST_TRIES = 3;

const openingsOfRules = () =>
  prompt("system")
    .split(/(?<=\.)\s+/)
    .map((sentence) => sentence.split(" ").slice(0, TELLTALE_WORDS).join(" "));

/** Very small models sometimes answer with their own instructions. Such a reply is dropped and asked for again. */
export async function* streamWithoutRecital(
  model: ChatModel,
  request: ModelRequest,
  signal: AbortSignal,
): AsyncGenerator<ModelEvent> {
  const openings = openingsOfRules();
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    let held: string | undefined = "";
    let recited = false;
    // A model that keeps reciting its rules answers better without them.
    const system =
      tries < MOST_TRIES - 1 ? request.system : request.system.replace(prompt("system"), "").trim();
    for await (const event of model.stream({ ...request, system }, signal)) {
      if (event.type !== "text" || held === undefined) {
        yield event;
        continue;
      }
      held += event.text;
      const start: string = held.trimStart();
      recited = openings.some((opening) => start.startsWith(opening));
      if (recited) break;
      if (openings.some((opening) => opening.startsWith(start))) continue;
      yield { type: "text", text: held };
      held = undefined;
    }
    if (recited) continue;
    if (held) yield { type: "text", text: held };
    return;
  }
}
