import { z } from "zod";
import type { Database } from "../../core/database.ts";
import { bareRequest } from "../../core/phrases.ts";
import { defineTool, type Tool } from "../../core/tool.ts";
import { localDate } from "../facts/dates.ts";
import type { Facts } from "../facts/facts.ts";
import { heldIn } from "../facts/places.ts";
import { toThePlayer } from "../facts/second-person.ts";
import type { Games } from "../playthroughs/games.ts";
import { periodIn } from "./period.ts";
import type { Hit, Recall } from "./recall.ts";
import { recentChats } from "./recent-chats.ts";
import { keyTerms } from "./search-terms.ts";

interface Parts {
  database: Database;
  recall: Recall;
  facts: Facts;
  games: Games;
}

const MOST_FOUND = 6;
const MOST_SPOKEN = 3;
const EXCERPT_CHARS = 400;
const CHATS = "(?:chats|conversations)";
const ASKS_TO_RECALL = [
  /^what do you (?:remember(?: about (.+))?|know about me)$/i,
  new RegExp(
    `^(?:search|look (?:in|through)) (?:my |our |the )?(?:past |old |earlier )?${CHATS} for (.+)$`,
    "i",
  ),
  /^what did (?:i (?:say|tell you)|we say) about (.+)$/i,
];
const ASKS_ABOUT_A_TIME = /^what did (?:we (?:talk about|discuss)|i (?:say|tell you)) (.+)$/i;
const ASKS_FOR_CHATS = new RegExp(
  `^(?:(?:list|show(?: me)?|what (?:are|were)) (?:my |our |the )?(?:recent |latest |last |past )?${CHATS}|what (?:have|did) we (?:been )?talk(?:ed|ing)? about (?:recently|lately))$`,
  "i",
);
const spokenDay = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long" });

/** A long text is cut around the first of the words that it has. */
function excerpt(text: string, terms: string[]): string {
  const lower = text.toLowerCase();
  const first = terms.map((term) => lower.indexOf(term)).find((at) => at >= 0) ?? 0;
  const from = Math.max(0, Math.min(first - EXCERPT_CHARS / 4, text.length - EXCERPT_CHARS));
  const to = from + EXCERPT_CHARS;
  return `${from > 0 ? "…" : ""}${text.slice(from, to).toWellFormed()}${to < text.length ? "…" : ""}`;
}

const described = (hit: Hit, terms: string[]) => ({
  from:
    hit.kind === "journal"
      ? "your journal"
      : "role" in hit && hit.role === "assistant"
        ? "you"
        : "the player",
  date: hit.kind === "journal" ? hit.date : localDate(new Date(hit.at)),
  another_playthrough: hit.kind === "message" ? hit.from?.label : undefined,
  text: excerpt(hit.content, terms),
});

function spoken(hit: Hit, terms: string[]): string[] {
  const text = excerpt(hit.content, terms);
  if (hit.kind !== "message") return [toThePlayer(text)];
  if (hit.role !== "user") return [];
  const said = `you said: "${text}"`;
  return [`On ${spokenDay.format(hit.at)}, ${hit.from ? `in ${hit.from.label}, ${said}` : said}`];
}

function recallTool({ recall, facts, games }: Parts): Tool {
  async function newestFacts(): Promise<Hit[]> {
    const [held, ...params] = heldIn(games.here);
    const rows = await facts.where(`${held} ORDER BY at DESC LIMIT ${MOST_FOUND}`, ...params);
    return rows.map(({ id, content, at }) => ({ kind: "memory", id, content, at }));
  }

  return defineTool({
    name: "recall",
    description:
      'Search saved facts, your journal and earlier chats. The query may name a time, as in "last Tuesday".',
    args: z.object({ query: z.string().max(500) }),
    effect: "read",
    match({ words }) {
      const request = bareRequest(words);
      const topic = ASKS_TO_RECALL.map((pattern) => pattern.exec(request)).find(Boolean);
      if (topic) return { query: topic[1] ?? "" };
      const time = ASKS_ABOUT_A_TIME.exec(request)?.[1];
      return time && periodIn(time, new Date()).period ? { query: time } : undefined;
    },
    async run({ query }, { chatId }) {
      const terms = keyTerms(query);
      const hits = await (terms.length > 0
        ? recall.search(query, MOST_FOUND, { exceptChatId: chatId })
        : newestFacts());
      const told = hits.flatMap((hit) => spoken(hit, terms)).slice(0, MOST_SPOKEN);
      return {
        result: hits.length > 0 ? JSON.stringify(hits.map((hit) => described(hit, terms))) : "Nothing found.",
        say: told.join(" ") || "I don't remember anything about that yet.",
        chime: "search",
      };
    },
  });
}

const recentChatsTool = ({ database, games }: Parts): Tool =>
  defineTool({
    name: "recent_chats",
    description: "List the latest earlier chats: title, date and playthrough.",
    args: z.object({}),
    effect: "read",
    match: ({ words }) => (ASKS_FOR_CHATS.test(bareRequest(words)) ? {} : undefined),
    async run(_, { chatId }) {
      const chats = await recentChats(database, games.here, chatId, MOST_FOUND);
      const listed = chats.map(({ at, ...chat }) => ({ ...chat, date: localDate(new Date(at)) }));
      const told = chats
        .slice(0, MOST_SPOKEN)
        .map(
          ({ title, at, playthrough }) =>
            `${title ? `"${title}"` : "A chat"} on ${spokenDay.format(at)}${playthrough ? `, in ${playthrough}` : ""}.`,
        );
      return {
        result: chats.length > 0 ? JSON.stringify(listed) : "There are no earlier chats.",
        say: told.join(" ") || "We have no earlier chats yet.",
        chime: "search",
      };
    },
  });

export const recallTools = (parts: Parts): Tool[] => [recallTool(parts), recentChatsTool(parts)];
