import { z } from "zod";
import { bareRequest } from "../../core/phrases.ts";
import { defineTool, type Tool } from "../../core/tool.ts";
import type { Facts } from "../facts/facts.ts";
import { heldIn } from "../facts/places.ts";
import { toThePlayer } from "../facts/second-person.ts";
import type { Games } from "../playthroughs/games.ts";
import type { Recall } from "./recall.ts";
import { keyTerms } from "./search-terms.ts";

export const recallTools = (recall: Recall, facts: Facts, games: Games): Tool[] => [
  defineTool({
    name: "recall",
    description: "Search saved facts and earlier chats for something the player mentioned before.",
    args: z.object({ query: z.string().max(500) }),
    effect: "read",
    match({ words }) {
      const topic = /^what do you (?:remember(?: about (.+))?|know about me)$/i.exec(bareRequest(words));
      return topic ? { query: topic[1] ?? "" } : undefined;
    },
    async run({ query }, { chatId }) {
      const [held, ...params] = heldIn(games.here);
      const hits =
        keyTerms(query).length > 0
          ? await recall.search(query, 6, { exceptChatId: chatId })
          : await facts.where(`${held} ORDER BY at DESC LIMIT 6`, ...params);
      const found = hits.map((hit) => ({
        from: "role" in hit && hit.role === "assistant" ? "you" : "the player",
        text: hit.content.slice(0, 400),
      }));
      const told = found.filter(({ from }) => from === "the player").slice(0, 3);
      return {
        result: found.length > 0 ? JSON.stringify(found) : "Nothing found.",
        say:
          told.map(({ text }) => toThePlayer(text)).join(" ") || "I don't remember anything about that yet.",
        chime: "search",
      };
    },
  }),
];
