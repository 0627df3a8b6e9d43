import { EventEmitter, on } from "node:events";
import { unlessAborted } from "../../../core/abort.ts";
import { type ModelEvent, REFUSED_PICTURE } from "../../../core/chat-model.ts";
import { codeOf, Fault } from "../../../core/fault.ts";
import { superviseWorker } from "../../process/supervise-worker.ts";
import { threadShare } from "../../threads.ts";
import type { Provider, ProviderOptions } from "../provider.ts";
import type { LanguageCalls } from "./engine.ts";
import type { LanguageConfig, Loaded } from "./load.ts";

/** Writing is bound by memory speed, so more threads than this only take cores from the game. */
const MOST_THREADS = 6;
const ASSUMED_CONTEXT_TOKENS = 4_096;

export function embeddedProvider({ settings, models }: ProviderOptions): Provider {
  /** Model files that would not load on the graphics card. */
  const keptOffGpu = new Set<string>();
  let described: { key: string; loaded: Loaded } | undefined;
  let closes = 0;

  async function config(): Promise<LanguageConfig> {
    const { path, callsTools } = await models.require("language");
    const { llm_context_tokens: contextTokens, gpu_memory_share } = settings.current;
    const gpuShare = keptOffGpu.has(path) ? 0 : gpu_memory_share;
    return { path, callsTools, contextTokens, gpuShare, threads: threadShare(MOST_THREADS) };
  }
  const worker = superviseWorker<LanguageConfig, LanguageCalls>({
    label: "language",
    entry: "language",
    config,
  });

  /** Loads the model. A driver can take the whole process down, so the processor is tried from here. */
  async function load(): Promise<Loaded> {
    const closesBefore = closes;
    const wanted = await config();
    const key = JSON.stringify(wanted);
    if (described?.key === key) return described.loaded;
    if (closes !== closesBefore) {
      throw new Fault("unavailable", "worker_stopped", "The language model was unloaded; try again.");
    }
    try {
      described = { key, loaded: await worker.call("describe", null) };
      return described.loaded;
    } catch (error) {
      const replaced = closes !== closesBefore || key !== JSON.stringify(await config());
      if (closes !== closesBefore || wanted.gpuShare === 0 || codeOf(error) === "not_a_model") throw error;
      if (!replaced) keptOffGpu.add(wanted.path);
      return load();
    }
  }

  return {
    async abilities() {
      // Why a model will not load is said by the turn that needs it.
      const loaded = await load().catch(() => undefined);
      const contextTokens = loaded?.contextTokens ?? ASSUMED_CONTEXT_TOKENS;
      return { vision: "no", paid: false, tools: loaded?.callsTools ?? false, contextTokens };
    },
    async *stream(request, signal) {
      if (request.messages.some((message) => message.role === "user" && message.picture)) {
        const advice =
          "The embedded model reads only text. Choose a server with a vision model to show it pictures.";
        throw new Fault("input", REFUSED_PICTURE, advice);
      }
      await unlessAborted(load(), signal);
      const abandoned = new AbortController();
      const relay = new EventEmitter();
      const events = on(relay, "event", { close: ["end"] }) as AsyncIterable<[ModelEvent]>;
      const sampled = { ...request, temperature: settings.current.llm_temperature };
      const reply = worker.call("reply", sampled, {
        signal: AbortSignal.any([signal, abandoned.signal]),
        onEvent: (event) => event && relay.emit("event", event),
      });
      const end = () => relay.emit("end");
      reply.then(end, end);
      try {
        for await (const [event] of events) {
          signal.throwIfAborted();
          yield event;
        }
        await reply;
      } finally {
        abandoned.abort();
      }
    },
    async warm(request, signal) {
      if (!(await models.find("language"))) return;
      await unlessAborted(load(), signal);
      await worker.call("warm", request, { signal });
    },
    async examine() {
      const { name } = await models.require("language");
      const { device, contextTokens } = await load();
      return `${name} runs on ${device}, with a context of ${contextTokens} tokens.`;
    },
    close() {
      closes++;
      worker.stop();
    },
  };
}
