import type { InstalledModels } from "../../../core/installed-model.ts";
import type { Outbound } from "../../../core/outbound.ts";
import type { Settings } from "../../../core/settings.ts";
import type { Synthesizer } from "../../../core/speech.ts";
import type { SpeechSettings } from "../settings.ts";

export interface ProviderNeeds {
  models: InstalledModels;
  settings: Settings<SpeechSettings>;
  outbound: Outbound;
}

export interface SpeechProvider extends Synthesizer {
  voiceSetting: keyof SpeechSettings;
  /** Says what will speak, or throws a Fault that says why nothing can. */
  examine(): Promise<string>;
  warm?(): Promise<void>;
  /** Frees what it holds. It can still be used afterwards. */
  close?(): void;
}
