import type { Picture } from "../../core/chat-model.ts";
import { Fault, messageOf } from "../../core/fault.ts";
import type { ScreenText } from "../../protocol/screen.ts";
import type { CallContext } from "../process/messages.ts";
import type { LineReader } from "./ocr/read-lines.ts";

export interface SightConfig {
  threads: number;
}

export type SightCalls = Awaited<ReturnType<typeof sightEngine>>;

/** Each ability loads its native module on first use, so that a missing one disables only itself. */
export async function sightEngine({ threads }: SightConfig) {
  let readLines: LineReader | undefined;

  return {
    async read(picture: Picture, { signal }: CallContext): Promise<ScreenText> {
      readLines ??= await (await import("./ocr/read-lines.ts")).loadLineReader(threads);
      const before = process.cpuUsage();
      const lines = await readLines(picture, signal);
      const { user, system } = process.cpuUsage(before);
      return { lines, cpu_ms: Math.round((user + system) / 1000) };
    },

    async capture(): Promise<Picture> {
      try {
        const { Monitor } = await import("node-screenshots");
        const monitors = Monitor.all();
        const monitor = monitors.find((each) => each.isPrimary()) ?? monitors[0];
        if (!monitor) throw new Error("no monitor was found");
        return { bytes: await (await monitor.captureImage()).toPng(), mediaType: "image/png" };
      } catch (error) {
        const advice = `The screen could not be captured (${messageOf(error)}). Check that Tagalong may record the screen, or give it a picture file.`;
        throw new Fault("unavailable", "capture_failed", advice);
      }
    },
  };
}
