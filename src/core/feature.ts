import type { Topic } from "../protocol/socket.ts";
import type { Clock } from "./clock.ts";
import type { Database, MediaStore, Migration } from "./database.ts";
import type { Outbound } from "./outbound.ts";
import type { Route } from "./route.ts";
import type { SettingSet, Settings } from "./settings.ts";
import type { Notes, Thinker } from "./thinker.ts";
import type { Tool, ToolContext } from "./tool.ts";

/** What a feature tells the model. The prompt builder quotes each line as data and cuts from the end what does not fit. */
export interface PromptContext {
  /** Goes in the cached prefix, so it should change seldom. */
  snapshot?(chatId: string | null): Promise<Notes[]>;
  /** Goes just before the player's words. */
  recalled?(turn: ToolContext): Promise<Notes[]>;
  /** The player has said this to the model, and it was meant for us. A turn that grows comes again. */
  heard?(turn: ToolContext): void;
}

export interface Contribution {
  tools?: Tool[];
  routes?: Route[];
  context?: PromptContext;
}

export interface Services<Set extends SettingSet> {
  settings: Settings<Set>;
  database: Database;
  media: MediaStore;
  clock: Clock;
  outbound: Outbound;
  thinker: Thinker;
  /** For a failure in the background, which no turn is there to report. */
  logFault(error: unknown): void;
  /** Tells open windows to fetch again. */
  changed(topic: Topic): void;
}

export interface Feature<Set extends SettingSet = SettingSet> {
  settings?: Set;
  migrations?: Migration[];
  start(services: Services<Set>): Contribution;
}

export const defineFeature = <Set extends SettingSet>(feature: Feature<Set>): Feature =>
  feature as unknown as Feature;
