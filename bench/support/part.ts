import type { Table } from "./report.ts";

export interface PartOptions {
  /** The embedded language model's id. */
  model: string;
  /** Narrow the latency part, for profiling. */
  sides?: RegExp;
  comparison?: number;
  /** Writes a file to `bench/results`. */
  save(name: string, text: string): Promise<void>;
}

export type Part = (options: PartOptions) => Promise<Table[]>;
