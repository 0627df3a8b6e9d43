import type { Table } from "./report.ts";

export interface PartOptions {
  /** The embedded language model's id. */
  model: string;
  /** Narrow the latency part, for profiling. */
  sides?: RegExp;
  comparison?: number;
  /** Narrows the recall part to its timing, with this many messages. */
  messages?: number;
  /** Writes a file to `bench/results`. */
  save(name: string, text: string): Promise<void>;
}

export type Part = (options: PartOptions) => Promise<Table[]>;
