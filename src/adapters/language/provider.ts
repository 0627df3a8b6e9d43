import type { ChatModel } from "../../core/chat-model.ts";
import type { InstalledModels } from "../../core/installed-model.ts";
import type { Outbound } from "../../core/outbound.ts";
import type { Check } from "../../protocol/common.ts";
import type { LanguageSettings } from "./settings.ts";

export interface ProviderOptions {
  settings: LanguageSettings;
  models: InstalledModels;
  outbound: Outbound;
}

export interface Provider extends ChatModel {
  /** Says what is working, or throws a Fault that says what is not. */
  examine(): Promise<string>;
  close(): void;
}

export interface LanguageModel extends ChatModel {
  check(): Promise<Check>;
  /** Frees the embedded model's memory. */
  close(): void;
}
