import type { PackedFault } from "../../core/fault.ts";

export interface CallContext<Event = never> {
  signal: AbortSignal;
  /** Sends the caller something before the result, such as a token. */
  emit(event: Event): void;
}

export type Handlers = Record<string, (input: never, context: CallContext<never>) => unknown>;

/** Runs in the child: loads what it needs once, and returns the calls that it answers. */
export type Engine<Config, Calls extends Handlers> = (config: Config) => Promise<Calls>;

export type ToWorker =
  | { type: "start"; config: unknown }
  | { type: "call"; id: number; method: string; input: unknown }
  | { type: "abort"; id: number };

export type FromWorker =
  | { type: "ready" }
  | { type: "start_failed"; fault: PackedFault }
  | { type: "event"; id: number; event: unknown }
  | { type: "result"; id: number; value: unknown }
  | { type: "failed"; id: number; fault: PackedFault };
