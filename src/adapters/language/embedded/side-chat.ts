import { LlamaChat } from "node-llama-cpp";
import { BACKGROUND_TOKENS } from "../../../core/chat-model.ts";

/** Long enough to keep a task's instructions cached from one turn to the next. */
const KEPT_MS = 120_000;

/** A second, small context, so that background work leaves the conversation's cached prompt alone. */
export function createSideChat(main: LlamaChat, keptMs = KEPT_MS) {
  let side: LlamaChat | undefined;
  let freeing: NodeJS.Timeout | undefined;

  async function open(): Promise<LlamaChat> {
    const context = await main.model.createContext({
      contextSize: Math.min(BACKGROUND_TOKENS, main.context.contextSize),
      // Nobody waits for this work, and threads that share their cores with a game mostly wait for one another.
      threads: Math.ceil(main.context.idealThreads / 2),
    });
    const contextSequence = context.getSequence({ checkpoints: { max: 1, interval: false } });
    return new LlamaChat({ contextSequence, chatWrapper: main.chatWrapper });
  }

  function free() {
    void side?.context.dispose();
    side = undefined;
  }

  /** Calls must not overlap. With no memory for a second context, the work is done in the first. */
  return async <Result>(work: (chat: LlamaChat) => Promise<Result>): Promise<Result> => {
    clearTimeout(freeing);
    side ??= await open().catch(() => undefined);
    try {
      return await work(side ?? main);
    } finally {
      freeing = setTimeout(free, keptMs).unref();
    }
  };
}
