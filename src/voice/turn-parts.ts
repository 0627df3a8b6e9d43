import type { Agent } from "../core/agent.ts";
import type { ChatLog } from "../core/chat-log.ts";
import type { Picture } from "../core/chat-model.ts";
import type { Clock } from "../core/clock.ts";
import type { Media } from "../core/database.ts";
import type { Synthesizer } from "../core/speech.ts";
import type { Stopwatch } from "../core/stopwatch.ts";
import type { Directive } from "../core/tool.ts";
import type { ServerMessage } from "../protocol/socket.ts";
import type { Speaker } from "./narration.ts";
import type { VoiceSettings } from "./settings.ts";

export interface TurnParts {
  agent: Agent;
  chats: ChatLog;
  synthesizer: Synthesizer;
  settings(): VoiceSettings;
  clock: Clock;
}

export interface TurnInput {
  id: number;
  chatId: string;
  words: string;
  picture?: Picture;
  /** Encoded only if the turn gets stored. */
  recording?(): Media;
  overheard: boolean;
  stopwatch: Stopwatch;
  speaker: Speaker | undefined;
}

/** Nothing reaches an observer while the turn is a draft. */
export interface TurnObserver {
  show(message: ServerMessage): void;
  direct(directive: Directive): void;
  fail(error: unknown): void;
  progress(): void;
}
