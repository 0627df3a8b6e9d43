import type { PromptContext } from "../core/feature.ts";
import type { Settings } from "../core/settings.ts";
import type { Facts } from "./facts/facts.ts";
import { heldIn, ofPlayer, ofRun } from "./facts/places.ts";
import type { FactRow } from "./facts/rows.ts";
import type { Games } from "./playthroughs/games.ts";
import type { Recaps } from "./playthroughs/recap.ts";
import type { Recall } from "./recall/recall.ts";
import { coverage, keyTerms } from "./recall/search-terms.ts";
import type { memorySettings } from "./settings.ts";

interface Parts {
  facts: Facts;
  recall: Recall;
  games: Games;
  recaps: Recaps;
  settings: Settings<typeof memorySettings>;
}

const USER_BUDGET = { facts: 100, chars: 4_000 };
/** More than the largest context would hold. */
const MOST_GAME_FACTS = 2_000;
/** New facts ride beside the player's words until there are this many, so the cached prefix seldom changes. */
const FRESH_FACTS = 4;
const MOST_RELEVANT_GAME_FACTS = 10;
const RECALLED_OF_A_KIND = 3;

const isQuestion = (text: string) => /[?？]\s*$|^(what|where|who|why|how|which|when)\b/i.test(text);
const contents = (items: { content: string }[]) => items.map(({ content }) => content);

function withinChars(facts: FactRow[], most: number): FactRow[] {
  let chars = 0;
  return facts.filter(({ content }) => {
    if (chars + content.length > most) return false;
    chars += content.length;
    return true;
  });
}

/** Holds a choice of facts still, until one of them changes or too many new ones have come. */
function createShelf() {
  let taken: { key: string; shelved: FactRow[]; seen: Set<number> } | undefined;
  return (key: string, newest: FactRow[], mostFresh: number, choose: (facts: FactRow[]) => FactRow[]) => {
    const stamps = new Map(newest.map((fact) => [fact.seq, fact.updated_at]));
    const fresh = newest.filter(({ seq }) => !taken?.seen.has(seq));
    if (
      taken?.key === key &&
      fresh.length <= mostFresh &&
      taken.shelved.every(({ seq, updated_at }) => stamps.get(seq) === updated_at)
    )
      return { shelved: taken.shelved, fresh };
    taken = { key, shelved: choose(newest), seen: new Set(stamps.keys()) };
    return { shelved: taken.shelved, fresh: [] };
  };
}

export function memoryContext({ facts, recall, games, recaps, settings }: Parts): PromptContext {
  const [userShelf, gameShelf] = [createShelf(), createShelf()];
  const newest = (condition: string, limit: number, ...params: Parameters<Facts["where"]>[1][]) =>
    facts.where(
      `${condition} AND category <> 'boundaries' ORDER BY pinned DESC, at DESC LIMIT ?`,
      ...params,
      limit,
    );

  async function userFacts() {
    const rows = await newest(ofPlayer(games.here), USER_BUDGET.facts + FRESH_FACTS);
    return userShelf("", rows, FRESH_FACTS, (all) =>
      withinChars(all.slice(0, USER_BUDGET.facts), USER_BUDGET.chars),
    );
  }

  /** Up to the limit they all go in. Past it, `slots` of that many are filled afresh for each turn. */
  async function gameFacts() {
    const { here } = games;
    const limit = settings.current.memory_rag_limit || MOST_GAME_FACTS;
    const [condition, ...params] = ofRun(here);
    const rows = here ? await newest(condition, limit + 1, ...params) : [];
    const over = rows.length > limit;
    const slots = over ? Math.min(MOST_RELEVANT_GAME_FACTS, Math.floor((limit * 2) / 3)) : 0;
    const mostFresh = over ? Math.min(FRESH_FACTS, Math.floor(slots / 2)) : FRESH_FACTS;
    const key = JSON.stringify([here?.seq, here?.variant, limit, over]);
    return { slots, ...gameShelf(key, rows, mostFresh, (all) => all.slice(0, limit - slots)) };
  }

  return {
    async snapshot() {
      const { here } = games;
      const [held, ...params] = heldIn(here);
      const [boundaries, user, game] = await Promise.all([
        facts.where(`${held} AND category = 'boundaries' ORDER BY at DESC`, ...params),
        userFacts(),
        gameFacts(),
      ]);
      const playing = here && [
        `Game: ${here.title}`,
        here.variant && `Modpack: ${here.variant}`,
        `Playthrough: ${here.name}`,
      ];
      return [
        { prompt: "boundaries", lines: contents(boundaries) },
        { prompt: "playing", lines: playing?.filter((line) => typeof line === "string") ?? [] },
        { prompt: "snapshot", lines: contents(user.shelved) },
        { prompt: "game-facts", lines: contents(game.shelved) },
      ];
    },

    async recalled({ words, chatId }) {
      const terms = keyTerms(words);
      const [user, game, related, said, away] = await Promise.all([
        userFacts(),
        gameFacts(),
        recall.facts(words, 2 * MOST_RELEVANT_GAME_FACTS),
        recall.messages(words, 20, { exceptChatId: chatId, unasked: true }),
        recaps.away(),
      ]);
      const known = new Set([...game.shelved, ...game.fresh].map(({ seq }) => seq));
      const extra = related
        .filter((fact) => fact.game !== null && !known.has(fact.seq))
        .slice(0, Math.max(0, game.slots - game.fresh.length));
      // The closest facts are repeated even when they are in the prefix: small models overlook them there.
      const closest = related
        .filter((fact) => fact.game === null || known.has(fact.seq))
        .slice(0, RECALLED_OF_A_KIND);
      // Unasked, only the player's own statements come back: an old answer may have been wrong.
      const statements = said
        .filter(
          (hit) => hit.role === "user" && !isQuestion(hit.content) && coverage(terms, hit.content) >= 0.5,
        )
        .slice(0, RECALLED_OF_A_KIND);
      return [
        {
          prompt: "recalled",
          lines: [...new Set(contents([...user.fresh, ...game.fresh, ...closest, ...extra, ...statements]))],
        },
        { prompt: "away", lines: away ? [away.words] : [] },
      ];
    },
  };
}
