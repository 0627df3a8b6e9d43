import { type ChildProcess, fork } from "node:child_process";
import { constants, setPriority } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { unlessAborted } from "../../core/abort.ts";
import { Fault, unpackFault } from "../../core/fault.ts";
import { workerFile } from "../package-files.ts";
import type { CallContext, FromWorker, Handlers, ToWorker } from "./messages.ts";

export interface WorkerOptions<Config> {
  /** In the player's words, such as "speech recognition". */
  label: string;
  /** A file in `workers/`, without its extension. */
  entry: string;
  /** Asked before every call. When the answer changes, the worker is replaced. */
  config(): Promise<Config> | Config;
  lowPriority?: boolean;
  /** A worker with work in hand that says nothing for this long is replaced. */
  stallMs?: number;
}

type EventOf<Handler> = Handler extends (input: never, context: CallContext<infer Event>) => unknown
  ? Event
  : never;

export interface Worker<Calls extends Handlers> {
  call<Method extends keyof Calls & string>(
    method: Method,
    input: Parameters<Calls[Method]>[0],
    options?: { signal?: AbortSignal; onEvent?(event: EventOf<Calls[Method]>): void },
  ): Promise<Awaited<ReturnType<Calls[Method]>>>;
  /** Loads the model now and not at the first call. */
  start(): Promise<void>;
  /** Frees its memory. A later call starts it again. */
  stop(): void;
}

interface Pending {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  onEvent?(event: never): void;
}

const DEFAULT_STALL_MS = 180_000;
/** A worker that dies younger than this waits for its next call, so a broken model cannot spin. */
const STEADY_AFTER_MS = 5_000;
/** Loading is tracked as one more piece of work in hand. */
const LOADING = 0;

/** One life of a worker process. */
class Child {
  readonly ready: Promise<unknown>;
  readonly config: unknown;
  ended = false;
  readonly #process: ChildProcess;
  readonly #pending = new Map<number, Pending>();
  readonly #options: WorkerOptions<unknown>;
  readonly #stall: NodeJS.Timeout;
  #nextId = LOADING + 1;
  #steadyAt = Number.POSITIVE_INFINITY;
  #lastWords = "";

  constructor(options: WorkerOptions<unknown>, config: unknown, onCrash: () => void) {
    this.#options = options;
    this.config = config;
    this.#process = fork(workerFile(options.entry), {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      execArgv: [],
    });
    if (options.lowPriority && this.#process.pid) {
      setPriority(this.#process.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    }
    this.#process.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.#lastWords = text.split("\n").findLast((line) => /error|fatal/i.test(line)) ?? this.#lastWords;
    });
    this.#process.on("message", (message: FromWorker) => this.#receive(message));
    this.#process.on("error", (error) => this.end(this.#stopped(error.message)));
    this.#process.on("exit", (code, signal) => {
      if (this.ended) return;
      this.end(this.#stopped(this.#lastWords.slice(0, 200) || (signal ?? `exit code ${code}`)));
      if (performance.now() > this.#steadyAt) onCrash();
    });
    this.#stall = setTimeout(() => {
      if (this.#pending.size > 0) this.end(this.#stopped("it no longer answered"));
    }, options.stallMs ?? DEFAULT_STALL_MS).unref();
    this.ready = new Promise((resolve, reject) => this.#pending.set(LOADING, { resolve, reject }));
    this.ready.catch(() => {});
    this.#send({ type: "start", config });
  }

  call(method: string, input: unknown, onEvent: Pending["onEvent"], signal?: AbortSignal): Promise<unknown> {
    if (this.ended) return Promise.reject(this.#stopped("it was replaced"));
    const id = this.#nextId++;
    const abort = () => this.#send({ type: "abort", id });
    signal?.addEventListener("abort", abort);
    if (this.#pending.size === 0) this.#stall.refresh();
    this.#send({ type: "call", id, method, input });
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject, onEvent })).finally(() =>
      signal?.removeEventListener("abort", abort),
    );
  }

  end(reason: Fault): void {
    this.ended = true;
    clearTimeout(this.#stall);
    this.#process.kill("SIGKILL");
    for (const { reject } of this.#pending.values()) reject(reason);
    this.#pending.clear();
  }

  #stopped(cause: string): Fault {
    const advice = `The ${this.#options.label} process stopped (${cause}). It restarts by itself; try again.`;
    return new Fault("unavailable", "worker_stopped", advice);
  }

  #send(message: ToWorker): void {
    // A closed channel is reported by the exit handler.
    this.#process.send(message, () => {});
  }

  #receive(message: FromWorker): void {
    if (this.ended) return;
    this.#stall.refresh();
    if (message.type === "start_failed") {
      const { code, message: cause } = message.fault;
      const advice = `The ${this.#options.label} model could not be loaded (${cause}). Run "tagalong doctor".`;
      this.end(unpackFault(code === "load_failed" ? { ...message.fault, message: advice } : message.fault));
      return;
    }
    const id = message.type === "ready" ? LOADING : message.id;
    const pending = this.#pending.get(id);
    if (message.type === "event") {
      pending?.onEvent?.(message.event as never);
      return;
    }
    this.#pending.delete(id);
    if (message.type === "ready") this.#steadyAt = performance.now() + STEADY_AFTER_MS;
    if (message.type === "failed") pending?.reject(unpackFault(message.fault));
    else pending?.resolve(message.type === "result" ? message.value : undefined);
  }
}

/** Runs an engine in a child process that starts on first use and comes back after a crash. */
export function superviseWorker<Config, Calls extends Handlers>(
  options: WorkerOptions<Config>,
): Worker<Calls> {
  let child: Child | undefined;
  let stops = 0;
  const closed = () =>
    new Fault("unavailable", "worker_stopped", `The ${options.label} model was unloaded; try again.`);

  async function running(): Promise<Child> {
    const stopsBefore = stops;
    const config = await options.config();
    if (stops !== stopsBefore) throw closed();
    if (!child || child.ended || !isDeepStrictEqual(child.config, config)) {
      child?.end(closed());
      child = new Child(options, config, () => void running().catch(() => {}));
    }
    const current = child;
    await current.ready;
    return current;
  }

  return {
    call(method, input, { signal, onEvent } = {}) {
      const work = running().then((current) => {
        signal?.throwIfAborted();
        return current.call(method, input, onEvent, signal);
      });
      return unlessAborted(work, signal) as never;
    },
    async start() {
      await running();
    },
    stop() {
      stops++;
      child?.end(closed());
    },
  };
}
