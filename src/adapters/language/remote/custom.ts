import { unlessAborted } from "../../../core/abort.ts";
import { type ModelAbilities, REFUSED_PICTURE, REFUSED_TOOLS } from "../../../core/chat-model.ts";
import { Fault } from "../../../core/fault.ts";
import type { Provider, ProviderOptions } from "../provider.ts";
import { isOwnNetwork } from "./address.ts";
import { ModelServer } from "./server.ts";

/** The longest that a turn waits to learn what a model can do, once for each server. */
const LISTING_WAIT_MS = 1_000;
/** A prompt that filled a large window would be slow and dear, so more is used only when asked for. */
const CONTEXT_TOKENS = { assumed: 8_192, most: 32_768 };
const VISION = { on: "yes", off: "no", auto: undefined } as const;

export function customProvider({ settings, outbound }: ProviderOptions): Provider {
  let known: { server: ModelServer; firstLook?: Promise<void> } | undefined;

  function connection() {
    const { custom_openai_base_url: address, custom_openai_api_key: key } = settings.current;
    if (!address) {
      const advice = "No model server is set. Enter its address in Settings, or set CUSTOM_OPENAI_BASE_URL.";
      throw new Fault("unavailable", "no_model_server", advice);
    }
    if (known?.server.address !== address || known.server.key !== key) {
      known?.server.close();
      known = { server: new ModelServer(address, key, outbound) };
    }
    return known;
  }

  /** Many servers have no listing, so its failure means nothing. */
  async function glance(): Promise<ModelServer> {
    const current = connection();
    const listing = current.server.list();
    current.firstLook ??= unlessAborted(listing, AbortSignal.timeout(LISTING_WAIT_MS)).catch(() => {});
    await current.firstLook;
    return current.server;
  }

  return {
    async abilities(): Promise<ModelAbilities> {
      const {
        llm_model: name,
        llm_vision,
        llm_paid,
        llm_context_tokens,
        custom_openai_base_url,
      } = settings.current;
      const server = custom_openai_base_url ? await glance() : undefined;
      const model = server?.modelFor(name);
      const listedTokens = Math.min(model?.contextTokens ?? CONTEXT_TOKENS.assumed, CONTEXT_TOKENS.most);
      return {
        vision: server?.hasRefused(name, REFUSED_PICTURE)
          ? "no"
          : (VISION[llm_vision] ?? model?.vision ?? "unknown"),
        tools: !server?.hasRefused(name, REFUSED_TOOLS),
        paid:
          llm_paid === "auto" ? server !== undefined && !isOwnNetwork(server.address) : llm_paid === "yes",
        contextTokens: llm_context_tokens || listedTokens,
      };
    },
    async *stream(request, signal) {
      const { llm_model, llm_stall_seconds } = settings.current;
      yield* connection().server.stream(llm_model, request, llm_stall_seconds, signal);
    },
    /** Sends no prompt: that could cost money, and would leave the machine unasked. */
    async warm(_, signal) {
      if (!settings.current.custom_openai_base_url) return;
      await unlessAborted(Promise.all([import("./completion.ts"), glance()]), signal);
    },
    async examine() {
      const { server } = connection();
      const { llm_model, llm_stall_seconds } = settings.current;
      const listed = await server.list({ afresh: true }).then(
        () => server.modelFor(llm_model),
        () => undefined,
      );
      // A listing proves neither that a key is good nor that an unlisted name is bad; one short reply proves both.
      const messages = [{ role: "user" as const, content: "Hi" }];
      const request = { system: "", messages, tools: [], maxTokens: 16 };
      await Array.fromAsync(
        server.stream(llm_model, request, llm_stall_seconds, new AbortController().signal),
      );
      return `${listed?.id ?? llm_model} answers at ${new URL(server.address).host}.`;
    },
    close() {
      known?.server.close();
      known = undefined;
    },
  };
}
