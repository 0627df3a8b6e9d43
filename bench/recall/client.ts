import { setTimeout as sleep } from "node:timers/promises";
import type { ChatInput } from "../../src/protocol/chats.ts";
import { Health } from "../../src/protocol/common.ts";
import { SearchResults } from "../../src/protocol/search.ts";
import type { Choices } from "../support/engines.ts";
import type { Server } from "../support/server.ts";

/** No other model is loaded, so none takes the processor. */
export const searchOnly = (embedding_model: "minilm" | "none"): Choices => ({
  embedding_model,
  llm_model: "none",
  tts_provider: "off",
  handsfree_mode: "typing",
});

const POLL_MS = 250;
const STUCK_MS = 120_000;

export function clientOf({ url, token }: Server) {
  async function call(method: string, path: string, body?: unknown): Promise<unknown> {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }
  return {
    save: (id: string, chat: ChatInput) => call("PUT", `/api/chats/${id}`, chat),
    search: async (q: string) =>
      SearchResults.parse(await call("GET", `/api/search?${new URLSearchParams({ q, limit: "10" })}`))
        .results,
    async indexed() {
      for (let left = Infinity, movedAt = performance.now(); ; await sleep(POLL_MS)) {
        const { indexing } = Health.parse(await call("GET", "/api/health"));
        if (indexing === 0) return;
        if (indexing < left) [left, movedAt] = [indexing, performance.now()];
        if (performance.now() - movedAt > STUCK_MS)
          throw new Error(`Indexing stopped with ${left} items left.`);
      }
    },
  };
}
