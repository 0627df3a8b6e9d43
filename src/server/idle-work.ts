import type { FullAgent } from "../agent/agent.ts";
import type { Scheduler } from "../agent/scheduler.ts";
import type { Settings } from "../core/settings.ts";
import type { Chats } from "../memory/chats.ts";
import type { Conversation } from "../voice/conversation.ts";
import type { Engines } from "./engines.ts";
import type { BuiltInSettings } from "./settings/declared.ts";

export interface IdleWorkParts {
  engines: Engines;
  agent: FullAgent;
  scheduler: Scheduler;
  chats: Chats;
  settings: Settings<BuiltInSettings>;
  conversation: Conversation;
}

/** Long enough that a player who is following up is not made to share the processor with it. */
const TITLE_AFTER_MS = 4_000;

/** What is done between turns, so that no turn waits for it. */
export function createIdleWork({ engines, agent, scheduler, chats, settings, conversation }: IdleWorkParts) {
  let serving = false;

  /** A model that is missing or broken is reported by the turn that needs it, so failures are dropped here. */
  function warm() {
    if (!serving) return;
    scheduler.whenIdle("warm", 0, async (signal) => {
      const { handsfree_mode, narrate_enabled } = settings.current;
      const listens = handsfree_mode !== "typing";
      await Promise.allSettled([
        listens && engines.hearing.warm(),
        listens && engines.transcriber.warm(),
        narrate_enabled && engines.synthesizer.warm(),
        (async () =>
          agent.warm(conversation.chatId ? await chats.log.recent(conversation.chatId) : [], signal))(),
      ]);
      signal.throwIfAborted();
    });
  }

  return {
    warm,
    /** A command that runs alone loads only what it uses; a server keeps everything ready. */
    startServing() {
      serving = true;
      warm();
    },
    afterTurn(chatId: string) {
      warm();
      scheduler.whenIdle(`title ${chatId}`, TITLE_AFTER_MS, async (signal) => {
        const history = (await chats.needsTitle(chatId)) ? await chats.log.recent(chatId) : [];
        if (history.at(-1)?.role !== "assistant") return;
        await chats.suggestTitle(chatId, await agent.title(history, signal));
        warm();
      });
    },
  };
}
