import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import type { Database } from "../core/database.ts";
import { Fault, unpackFault } from "../core/fault.ts";
import type { FromThread, ToThread } from "./database-thread.ts";
import type { FileSpec, Query } from "./sqlite-file.ts";

export interface DatabaseThread {
  open(spec: FileSpec): Promise<Database>;
  /** Finishes what was already asked for. */
  close(): Promise<void>;
}

export function startDatabaseThread(): DatabaseThread {
  const thread = new Worker(new URL(`./database-thread${extname(import.meta.url)}`, import.meta.url), {
    execArgv: [],
  });
  const pending = new Map<number, PromiseWithResolvers<unknown>>();
  const openPaths: string[] = [];
  let nextId = 0;
  let ended: Fault | undefined;

  thread.on("message", ({ id, value, fault }: FromThread) => {
    if (fault) pending.get(id)?.reject(unpackFault(fault));
    else pending.get(id)?.resolve(value);
    pending.delete(id);
  });
  function end(cause: string) {
    ended ??= new Fault(
      "storage",
      "store_stopped",
      `The store has stopped (${cause}). Start Tagalong again.`,
    );
    for (const { reject } of pending.values()) reject(ended);
    pending.clear();
  }
  thread.on("error", (error) => end(error.message));
  thread.on("exit", () => end("it was closed"));

  function ask<Value>(path: string, message: { open: FileSpec } | { query: Query }): Promise<Value> {
    if (ended) return Promise.reject(ended);
    const id = nextId++;
    const answer = Promise.withResolvers<unknown>();
    pending.set(id, answer);
    thread.postMessage({ id, path, ...message } satisfies ToThread);
    return answer.promise as Promise<Value>;
  }

  return {
    async open(spec) {
      await ask(spec.path, { open: spec });
      openPaths.push(spec.path);
      return {
        all: (...statement) => ask(spec.path, { query: { kind: "all", statement } }),
        get: (...statement) => ask(spec.path, { query: { kind: "get", statement } }),
        run: (...statement) => ask(spec.path, { query: { kind: "run", statement } }),
        transaction: (statements) => ask(spec.path, { query: { kind: "transaction", statements } }),
      };
    },
    async close() {
      await Promise.allSettled(openPaths.map((path) => ask(path, { query: { kind: "close" } })));
      await thread.terminate();
    },
  };
}
