import type { FullAgent } from "../agent/agent.ts";
import type { Scheduler } from "../agent/scheduler.ts";
import type { Settings } from "../core/settings.ts";
import type { Memory } from "../memory/memory.ts";
import type { Conversation } from "../voice/conversation.ts";
import type { Engines } from "./engines.ts";
import type { BuiltInSettings } from "./settings/declared.ts";

export interface IdleWorkParts {
  engines: Engines;
  agent: FullAgent;
  scheduler: Scheduler;
  chats: Memory["chats"];
  settings: Settings<BuiltInSettings>;
  conversation: Conversation;
}

/** Long enough that a player who is following up is not made to share the processor with it. */
const TITLE_AFTER_MS = 4_000;

/** What is done between turns, so that no turn waits for it. */
export function createIdleWork({ engines, agent, scheduler, chats, settings, conversation }: IdleWorkParts) {
  // A command that runs alone loads only what it uses, and leaves background work to the next server.
  const allowJobs = scheduler.reserve();

  /** A model that is missing or broken is reported by the turn that needs it, so failures are dropped here. */
  function warm() {
    scheduler.whenIdle("warm", 0, async (signal) => {
      const { handsfree_mode, narrate_enabled } = settings.current;
      const listens = handsfree_mode !== "typing";
      await Promise.allSettled([
        listens && engines.hearing.warm(),
        listens && engines.transcriber.warm(),
        narrate_enabled && engines.synthesizer.warm(),
        (async (chatId) => agent.warm(chatId ? await chats.log.recent(chatId) : [], chatId, signal))(
          conversation.chatId,
        ),
      ]);
      signal.throwIfAborted();
    });
  }

  return {
    warm,
    startServing() {
      allowJobs();
      warm();
    },
    afterTurn(chatId: string) {
      warm();
      scheduler.whenIdle(`title ${chatId}`, TITLE_AFTER_MS, async (signal) => {
        const history = (await chats.needsTitle(chatId)) ? await chats.log.recent(chatId) : [];
        if (history.at(-1)?.role !== "assistant") return;
        await chats.suggestTitle(chatId, await agent.title(history, chatId, signal));
        warm();
      });
    },
  };
}
