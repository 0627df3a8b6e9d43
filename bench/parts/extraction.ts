import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Fact } from "../../src/protocol/memory.ts";
import { createEngines, type EngineOptions, type Engines } from "../../src/server/engines.ts";
import { claimFolder } from "../../src/server/instance.ts";
import { serve } from "../../src/server/serve.ts";
import { TEST_MODELS } from "../../test/support/folders.ts";
import { provideModels } from "../support/engines.ts";
import { EXCHANGES, type Exchange, STANDING } from "../support/exchanges.ts";
import type { Part } from "../support/part.ts";
import { outOf, percent, type Table } from "../support/report.ts";
import { median, percentile, sum } from "../support/statistics.ts";

interface Outcome extends Exchange {
  learnt: Fact[];
  /** Known facts that no longer hold. */
  gone: string[];
  modelMs: number;
}

/** Runs each exchange through the server. Only the replies are canned, since extraction does not read them. */
async function runExchanges(model: string, exchanges: Exchange[]): Promise<Outcome[]> {
  let modelMs = 0;
  function engines(options: EngineOptions): Engines {
    const real = createEngines(options);
    const stream: Engines["language"]["stream"] = async function* (request, signal) {
      if (!request.background) return yield { type: "text", text: "Okay." };
      const startedAt = performance.now();
      yield* real.language.stream(request, signal);
      modelMs += performance.now() - startedAt;
    };
    return { ...real, language: { ...real.language, stream, warm: async () => {} } };
  }

  await using cleanUp = new AsyncDisposableStack();
  const folder = await mkdtemp(join(tmpdir(), "tagalong-bench-"));
  cleanUp.defer(() => rm(folder, { recursive: true, force: true }));
  const env = {
    ...{ TAGALONG_DATA: folder, TAGALONG_MODELS: TEST_MODELS, TAGALONG_KEYCHAIN: "off" },
    ...{ LLM_MODEL: model, HANDSFREE_MODE: "typing", TTS_PROVIDER: "off", MEMORY_CONSOLIDATION: "false" },
    MEMORY_JOB_SECONDS: "1800",
  };
  const claim = await claimFolder(folder);
  if (!claim) throw new Error(`${folder} is in use.`);
  const { url, token, companion, close } = await serve(claim, {
    host: "127.0.0.1",
    port: 0,
    env,
    engines,
    log: console.error,
  });
  cleanUp.defer(close);
  const { ok, detail } = await companion.engines.language.check();
  if (!ok) throw new Error(detail);

  async function api<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    const response = await fetch(url + path, {
      method,
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${token}` },
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json() as Promise<Reply>;
  }

  await api("PUT", "/api/game-state/current", { process: "Emberfall" });
  const outcomes: Outcome[] = [];
  for (const exchange of exchanges) {
    const { after, words, outdates } = exchange;
    const known: Fact[] = [];
    for (const [content, scope] of outdates ? [outdates, ...STANDING] : STANDING)
      known.push(await api("POST", "/api/memory", { content, scope }));
    modelMs = 0;
    const messages = [
      ...(after ? [{ role: "assistant", content: after }] : []),
      { role: "user", content: words },
    ];
    await api("POST", "/api/chat", { messages });
    while (await companion.store.database.get("SELECT 1 FROM unread_turns")) await sleep(100);
    const facts = await api<Fact[]>("GET", "/api/memory");
    const learnt = facts.filter(({ id }) => !known.some((fact) => fact.id === id));
    const gone = known
      .filter(({ id }) => !facts.some((fact) => fact.id === id))
      .map(({ content }) => content);
    outcomes.push({ ...exchange, learnt, gone, modelMs });
    console.error(transcriptOf(outcomes.slice(-1)));
    await api("DELETE", "/api/memory?scope=user&scope=game&scope=session");
  }
  return outcomes;
}

function scored(model: string, outcomes: Outcome[]): Table {
  const share = (hits: boolean[]) => {
    const count = hits.filter(Boolean).length;
    return `${percent(count / hits.length)} (${outOf(count, hits.length)})`;
  };
  const right = outcomes.flatMap(({ learnt, facts = [], allows }) =>
    learnt.map(({ content }) => facts.some(([says]) => says.test(content)) || allows?.test(content) === true),
  );
  const wanted = outcomes.flatMap(({ learnt, facts = [] }) =>
    facts.map(([says, scope]) => ({ scope, found: learnt.find(({ content }) => says.test(content)) })),
  );
  const isFound = wanted.map(({ found }) => found !== undefined);
  const caught = (revises: boolean) =>
    outcomes.flatMap(({ outdates, facts, gone }) =>
      outdates && Boolean(facts) === revises ? gone.includes(outdates[0]) : [],
    );
  const idle = outcomes.filter(({ facts, outdates }) => !facts && !outdates);
  const seconds = outcomes.filter(({ modelMs }) => modelMs > 0).map(({ modelMs }) => modelMs / 1_000);
  return {
    title: `Extraction with ${model}, on ${outcomes.length} model-labelled exchanges`,
    columns: ["Measure", "Result"],
    rows: [
      ["Precision of facts", share(right)],
      ["Recall of facts", share(isFound)],
      [
        "Found facts in the right scope",
        share(wanted.flatMap(({ scope, found }) => (found ? found.scope === scope : []))),
      ],
      ["Revisions caught", share(caught(true))],
      ["Removals caught", share(caught(false))],
      [
        "True facts wrongly ended",
        sum(outcomes.map(({ gone, outdates }) => gone.filter((content) => content !== outdates?.[0]).length)),
      ],
      ["Chatter and questions that left nothing", share(idle.map(({ learnt }) => learnt.length === 0))],
      ["Turns that needed the model", outOf(seconds.length, outcomes.length)],
      [
        "Seconds for such a turn, median and p95",
        `${median(seconds).toFixed(1)}, ${percentile(seconds, 0.95).toFixed(1)}`,
      ],
    ],
  };
}

const transcriptOf = (outcomes: Outcome[]): string =>
  outcomes
    .flatMap(({ words, learnt, gone }) => [
      words,
      ...learnt.map(({ content, scope }) => `  + ${content} (${scope})`),
      ...gone.map((content) => `  - ${content}`),
    ])
    .join("\n");

export const extraction: Part = async ({ model }) => {
  await provideModels(model);
  return [scored(model, await runExchanges(model, EXCHANGES))];
};
