import { asFault } from "../../core/fault.ts";
import { embeddedProvider } from "./embedded/provider.ts";
import type { LanguageModel, Provider, ProviderOptions } from "./provider.ts";
import { customProvider } from "./remote/custom.ts";
import type { languageSettings } from "./settings.ts";

export type { LanguageModel } from "./provider.ts";

type ProviderName = (typeof languageSettings.llm_provider)["default"];

const PROVIDERS: Record<ProviderName, (options: ProviderOptions) => Provider> = {
  embedded: embeddedProvider,
  custom: customProvider,
};

/** The language model of whichever provider the settings name at the moment of use. */
export function createChatModel(options: ProviderOptions): LanguageModel {
  const { settings } = options;
  let open: { name: ProviderName; provider: Provider } | undefined;

  function current(): Provider {
    const name = settings.current.llm_provider;
    if (open?.name !== name) {
      open?.provider.close();
      open = { name, provider: PROVIDERS[name](options) };
    }
    return open.provider;
  }
  // The game gets the embedded model's memory back at once, not at the next turn.
  settings.onChange(current);

  return {
    abilities: () => current().abilities(),
    stream: (request, signal) => current().stream(request, signal),
    warm: (request, signal) => current().warm(request, signal),
    async check() {
      const name = "Language model";
      try {
        return { name, ok: true, detail: await current().examine() };
      } catch (error) {
        return { name, ok: false, detail: asFault(error).message };
      }
    },
    close: () => open?.provider.close(),
  };
}
