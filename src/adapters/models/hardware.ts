import { availableParallelism, totalmem } from "node:os";
import { superviseWorker } from "../process/supervise-worker.ts";
import type { Graphics, GraphicsCalls } from "./graphics.ts";

export interface Needs {
  /** Logical cores. */
  cores?: number;
  /** In the whole machine, which also runs the game. */
  memoryGb?: number;
  /** Within the share that models may take. */
  graphicsGb?: number;
}

export interface Hardware {
  cores: number;
  memoryBytes: number;
  /** Null when there is no graphics card; absent until one has been looked for. */
  graphics?: Graphics | null;
}

export interface Machine {
  readonly known: Hardware;
  /** Looks for a graphics card, once. Loading the drivers takes seconds. */
  probe(): Promise<void>;
  close(): void;
}

const GB = 2 ** 30;
/** Firmware and integrated graphics hide part of the memory that a machine is sold with. */
const VISIBLE_SHARE = 0.85;

export function fits(needs: Needs, { cores, memoryBytes, graphics }: Hardware, gpuShare: number): boolean {
  // Until a card has been looked for, nothing is ruled out for want of one.
  const graphicsBytes = graphics === undefined ? Infinity : (graphics?.bytes ?? 0) * gpuShare;
  return (
    cores >= (needs.cores ?? 0) &&
    memoryBytes >= (needs.memoryGb ?? 0) * GB * VISIBLE_SHARE &&
    graphicsBytes >= (needs.graphicsGb ?? 0) * GB
  );
}

export function needsInWords({ cores, memoryGb, graphicsGb }: Needs): string {
  const parts = [
    cores && `${cores} logical cores`,
    memoryGb && `${memoryGb} GB of memory`,
    graphicsGb && `${graphicsGb} GB of graphics memory to spare`,
  ];
  return parts.filter(Boolean).join(" and ") || "Any computer";
}

export function hardwareInWords({ cores, memoryBytes, graphics }: Hardware): string {
  const parts = [`${cores} logical cores`, `${Math.round(memoryBytes / GB)} GB of memory`];
  if (graphics) parts.push(`${graphics.name} with ${Math.round(graphics.bytes / GB)} GB`);
  if (graphics === null) parts.push("no usable graphics card");
  return parts.join(", ");
}

export function thisMachine(): Machine {
  const known: Hardware = {
    cores: availableParallelism(),
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Infinity),
  };
  const worker = superviseWorker<null, GraphicsCalls>({
    label: "graphics check",
    entry: "graphics",
    config: () => null,
    stallMs: 60_000,
  });
  let probing: Promise<void> | undefined;

  async function probe() {
    // A driver that crashes or hangs the probe would do the same to a model.
    known.graphics = await worker.call("describe", null).catch(() => null);
    worker.stop();
  }
  return { known, probe: () => (probing ??= probe()), close: worker.stop };
}
