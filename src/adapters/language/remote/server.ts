import { unlessAborted } from "../../../core/abort.ts";
import {
  type ModelEvent,
  type ModelRequest,
  REFUSED_PICTURE,
  REFUSED_TOOLS,
} from "../../../core/chat-model.ts";
import { codeOf, Fault } from "../../../core/fault.ts";
import type { Outbound } from "../../../core/outbound.ts";
import { apiRoots } from "./address.ts";
import { explain, REFUSED_SCHEMA, stalled, WRONG_ADDRESS } from "./faults.ts";
import { type ListedModel, listModels } from "./listing.ts";

const LISTING_TIMEOUT_MS = 10_000;
const LISTING_FRESH_MS = 60_000;
const LISTING = { purpose: "List the server's language models", contents: "Only the API key, if one is set" };

/** What is known about one OpenAI-compatible server, reached with one key. */
export class ModelServer {
  readonly address: string;
  readonly key: string;
  /** As last listed. */
  models: ListedModel[] = [];
  readonly #outbound: Outbound;
  readonly #closed = new AbortController();
  readonly #refusals = new Set<string>();
  /** The one that last answered comes first. */
  #roots: string[];
  #listing: { done: Promise<void>; at: number } | undefined;

  constructor(address: string, key: string, outbound: Outbound) {
    this.address = address;
    this.key = key;
    this.#outbound = outbound;
    this.#roots = apiRoots(address);
  }

  /** Fills `models`, unless that was done a moment ago. */
  list({ afresh = false } = {}): Promise<void> {
    if (afresh || !this.#listing || performance.now() - this.#listing.at > LISTING_FRESH_MS) {
      const done = this.#fetchListing();
      done.catch(() => {});
      this.#listing = { done, at: performance.now() };
    }
    return this.#listing.done;
  }

  /** The named model or, with no name, the first that can chat. */
  modelFor(name: string): ListedModel | undefined {
    return this.models.find(({ id }) => (name ? id === name : !/embed|rerank|whisper|\btts\b/i.test(id)));
  }

  hasRefused(
    name: string,
    code: typeof REFUSED_PICTURE | typeof REFUSED_TOOLS | typeof REFUSED_SCHEMA,
  ): boolean {
    return this.#refusals.has(`${code} ${name || this.modelFor("")?.id}`);
  }

  async nameOf(name: string): Promise<string> {
    if (name) return name;
    if (!this.modelFor("")) await this.list().catch(() => this.list({ afresh: true }));
    const first = this.modelFor("")?.id;
    if (first) return first;
    this.#listing = undefined;
    const advice = `The server at ${new URL(this.address).host} lists no language model. Load one there, or name one in Settings.`;
    throw new Fault("upstream", "model_unknown", advice);
  }

  /** Every prompt that wants JSON also describes it, so a server that takes no schema is asked without one. */
  async *stream(
    name: string,
    request: ModelRequest,
    stallSeconds: number,
    signal: AbortSignal,
  ): AsyncGenerator<ModelEvent> {
    if (!this.hasRefused(name, REFUSED_SCHEMA)) {
      try {
        return yield* this.#attempt(name, request, stallSeconds, signal);
      } catch (error) {
        if (codeOf(error) !== REFUSED_SCHEMA) throw error;
      }
    }
    yield* this.#attempt(name, { ...request, replySchema: undefined }, stallSeconds, signal);
    // Only an answer shows that the schema was the trouble.
    this.#refusals.add(`${REFUSED_SCHEMA} ${name || this.modelFor("")?.id}`);
  }

  async *#attempt(
    name: string,
    request: ModelRequest,
    stallSeconds: number,
    signal: AbortSignal,
  ): AsyncGenerator<ModelEvent> {
    const { complete } = await import("./completion.ts");
    const { address, key } = this;
    const ended = new AbortController();
    const either = AbortSignal.any([signal, ended.signal, this.#closed.signal]);
    const stall = setTimeout(() => ended.abort(stalled(address, stallSeconds)), stallSeconds * 1000);
    const sentPicture = request.messages.some((message) => message.role === "user" && message.picture);
    const contents = `Your words, the conversation and remembered facts${sentPicture ? ", and a picture" : ""}`;
    const fetch = this.#outbound({ purpose: "Ask the language model", contents });
    let started = false;
    try {
      const model = await unlessAborted(this.nameOf(name), either);
      const faults: Fault[] = [];
      for (const root of this.#roots) {
        try {
          for await (const event of complete({ root, key, model, fetch }, request, either, () =>
            stall.refresh(),
          )) {
            either.throwIfAborted();
            started = true;
            yield event;
          }
          return this.#prefer(root);
        } catch (error) {
          either.throwIfAborted();
          const listedModels = this.models.map(({ id }) => id);
          const sentTools = request.tools.length > 0;
          const fault = explain(error, {
            address,
            key,
            model,
            listedModels,
            sentPicture,
            sentTools,
            sentSchema: request.replySchema !== undefined,
            started,
          });
          if (fault.code === REFUSED_PICTURE || fault.code === REFUSED_TOOLS)
            this.#refusals.add(`${fault.code} ${model}`);
          if (fault.code === "model_unknown") [this.models, this.#listing] = [[], undefined];
          if (fault.code !== WRONG_ADDRESS || started) throw fault;
          faults.push(fault);
        }
      }
      throw faults[0];
    } finally {
      clearTimeout(stall);
      // Hangs up, so that the server stops writing a reply that nobody reads.
      ended.abort();
    }
  }

  close(): void {
    this.#closed.abort(
      new Fault("unavailable", "model_changed", "The language model was changed; try again."),
    );
  }

  #prefer(root: string): void {
    this.#roots = [root, ...this.#roots.filter((other) => other !== root)];
  }

  async #fetchListing(): Promise<void> {
    const { address, key } = this;
    const timeout = AbortSignal.timeout(LISTING_TIMEOUT_MS);
    const signal = AbortSignal.any([timeout, this.#closed.signal]);
    const faults: Fault[] = [];
    for (const root of this.#roots) {
      try {
        this.models = await listModels(root, key, this.#outbound(LISTING), signal);
        return this.#prefer(root);
      } catch (error) {
        const fault = timeout.aborted
          ? stalled(address, LISTING_TIMEOUT_MS / 1000)
          : explain(error, { address, key });
        if (fault.code !== WRONG_ADDRESS) throw fault;
        faults.push(fault);
      }
    }
    throw faults[0];
  }
}
