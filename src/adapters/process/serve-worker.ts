import { setImmediate } from "node:timers/promises";
import { Fault, messageOf, packFault } from "../../core/fault.ts";
import type { Engine, FromWorker, Handlers, ToWorker } from "./messages.ts";

const send = (message: FromWorker) => process.send?.(message, () => {});

/** The child's side of `superviseWorker`. Calls run one at a time, in the order in which they came. */
export function serveWorker<Config, Calls extends Handlers>(engine: Engine<Config, Calls>): void {
  const controllers = new Map<number, AbortController>();
  let handlers: Calls | undefined;
  let queue = Promise.resolve();

  async function start(config: Config) {
    try {
      handlers = await engine(config);
      send({ type: "ready" });
    } catch (error) {
      const fault =
        error instanceof Fault ? error : new Fault("unavailable", "load_failed", messageOf(error));
      send({ type: "start_failed", fault: packFault(fault) });
    }
  }

  async function answer(id: number, method: string, input: unknown, signal: AbortSignal) {
    try {
      // Inference blocks this thread, so an abort sent meanwhile is still unread.
      await setImmediate();
      signal.throwIfAborted();
      const emit = (event: unknown) => send({ type: "event", id, event });
      send({ type: "result", id, value: await handlers?.[method]?.(input as never, { signal, emit }) });
    } catch (error) {
      send({ type: "failed", id, fault: packFault(error) });
    } finally {
      controllers.delete(id);
    }
  }

  process.on("message", (message: ToWorker) => {
    if (message.type === "start") void start(message.config as Config);
    else if (message.type === "abort") controllers.get(message.id)?.abort();
    else {
      const controller = new AbortController();
      controllers.set(message.id, controller);
      queue = queue.then(() => answer(message.id, message.method, message.input, controller.signal));
    }
  });
  // However the parent ends, no model is left running. A plain exit can hang on native threads.
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  // Ctrl+C reaches the whole process group; the parent decides when a worker ends.
  process.on("SIGINT", () => {});
}
