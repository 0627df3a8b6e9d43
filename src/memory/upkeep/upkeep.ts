import type { ChatLog } from "../../core/chat-log.ts";
import type { Clock } from "../../core/clock.ts";
import type { Contribution } from "../../core/feature.ts";
import type { Consolidation } from "../../protocol/memory.ts";
import { createJournal } from "../summaries/journal.ts";
import { createStories } from "../summaries/story.ts";
import { createConsolidations } from "./consolidation.ts";
import { createExtraction } from "./extraction.ts";
import { busyCores } from "./machine-load.ts";
import { isModelFault, type UpkeepParts, withDeadline } from "./parts.ts";
import { upkeepRoutes } from "./routes.ts";

/** A new story changes the prompt's prefix, which must be read again before the next reply. */
const STORY_AFTER_MS = 10_000;
const TIDY_AFTER_MS = 5 * 60_000;
const LOOK_AGAIN_MS = 60 * 60_000;
/** A picked game stays picked after it is closed, so only the processor's load tells that one is running. */
const GAME_LOAD_CORES = { picked: 0.5, unknown: 1.5 };

/** Memory's background work, and when each part of it runs. */
export function startUpkeep(given: UpkeepParts, chats: ChatLog, clock: Clock) {
  const parts = { ...given, thinker: withDeadline(given) };
  const { thinker, settings, games } = parts;
  const extraction = createExtraction(parts);
  const consolidations = createConsolidations(parts);
  const journal = createJournal(parts);
  const stories = createStories(parts, chats);
  let lastChatId: string | null = null;
  let asked: Promise<Consolidation> | undefined;

  function unlessModelFault(signal: AbortSignal) {
    return (error: unknown) => {
      if (signal.aborted || !isModelFault(error)) throw error;
    };
  }

  function tidyLater(idleMs: number) {
    thinker.whenIdle("tidy", idleMs, async (signal) => {
      if (!settings.current.memory_consolidation) return;
      if ((await busyCores(clock, signal)) > GAME_LOAD_CORES[games.here ? "picked" : "unknown"])
        return tidyLater(TIDY_AFTER_MS);
      await journal
        .catchUp(signal)
        .then(() => consolidations.runIfDue(signal))
        .catch(unlessModelFault(signal));
      tidyLater(LOOK_AGAIN_MS);
    });
  }

  function sumUpLater(chatId: string | null) {
    if (chatId)
      thinker.whenIdle(`story ${chatId}`, STORY_AFTER_MS, (signal) =>
        stories.fold(chatId, signal).catch(unlessModelFault(signal)),
      );
    tidyLater(TIDY_AFTER_MS);
  }

  /** Speech still comes first. Requests that overlap share one run. */
  function tidyNow(): Promise<Consolidation> {
    asked ??= new Promise<Consolidation>((resolve, reject) =>
      thinker.whenIdle("tidy now", 0, async (signal) => {
        try {
          await journal.catchUp(signal, { retry: true });
          resolve(await consolidations.runNow(signal));
        } catch (error) {
          signal.throwIfAborted();
          reject(error);
        }
      }),
    ).finally(() => {
      asked = undefined;
    });
    return asked;
  }

  /** A rewind, an undo, a forgetting or a setting may have left work to do. */
  function wake() {
    extraction.wake();
    sumUpLater(lastChatId);
  }
  settings.onChange(wake);
  wake();

  const contribution: Contribution = {
    routes: upkeepRoutes(consolidations, journal, tidyNow),
    context: {
      snapshot: stories.notes,
      heard(turn) {
        extraction.heard(turn);
        lastChatId = turn.chatId ?? lastChatId;
        sumUpLater(turn.chatId);
      },
    },
  };
  return { contribution, wake };
}
