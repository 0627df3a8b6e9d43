import type { PromptContext } from "../core/feature.ts";
import type { Fact } from "../protocol/memory.ts";
import type { Facts } from "./facts.ts";
import type { Recall } from "./recall.ts";
import { coverage, keyTerms } from "./search-terms.ts";

const SNAPSHOT_FACTS = 30;
const SNAPSHOT_CHARS = 2_000;
/** New facts ride beside the player's words until there are this many, so the cached prefix seldom changes. */
const FRESH_FACTS = 4;
const RECALLED_OF_A_KIND = 3;

function newestThatFit(facts: Fact[]): Fact[] {
  let chars = 0;
  return facts.slice(0, SNAPSHOT_FACTS).filter(({ content }) => {
    if (chars + content.length > SNAPSHOT_CHARS) return false;
    chars += content.length;
    return true;
  });
}

const isQuestion = (text: string) => /\?\s*$|^(what|where|who|why|how|which|when)\b/i.test(text);

export function memoryContext(facts: Facts, recall: Recall): PromptContext {
  let taken: { inPrefix: Fact[]; seen: Set<string> } | undefined;

  /** Takes a new snapshot when a fact in the old one was edited or forgotten, or enough new ones have come. */
  async function look(): Promise<{ inPrefix: Fact[]; fresh: Fact[] }> {
    const newest = await facts.general(SNAPSHOT_FACTS + FRESH_FACTS + 1);
    const fresh = newest.filter(({ id }) => !taken?.seen.has(id));
    const unchanged = (old: Fact) =>
      newest.some(({ id, content }) => id === old.id && content === old.content);
    if (taken?.inPrefix.every(unchanged) && fresh.length <= FRESH_FACTS)
      return { inPrefix: taken.inPrefix, fresh };
    taken = { inPrefix: newestThatFit(newest), seen: new Set(newest.map(({ id }) => id)) };
    return { inPrefix: taken.inPrefix, fresh: [] };
  }

  return {
    snapshot: async () => (await look()).inPrefix.map(({ content }) => content).reverse(),

    async recalled({ words, chatId }) {
      const terms = keyTerms(words);
      const [{ fresh }, related, said] = await Promise.all([
        look(),
        recall.facts(words, RECALLED_OF_A_KIND),
        recall.messages(words, 20, chatId),
      ]);
      // Unasked, only the player's own statements come back: an old answer may have been wrong.
      const statements = said
        .filter(
          (hit) => hit.role === "user" && !isQuestion(hit.content) && coverage(terms, hit.content) >= 0.5,
        )
        .slice(0, RECALLED_OF_A_KIND);
      // A related fact is repeated even when it is in the prefix: small models overlook it there.
      return [...new Set([...related, ...fresh, ...statements].map(({ content }) => content))];
    },
  };
}
