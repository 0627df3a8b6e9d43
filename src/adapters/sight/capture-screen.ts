import type { Picture } from "../../core/chat-model.ts";
import { Fault } from "../../core/fault.ts";
import { batchWorker } from "./batch-worker.ts";

/** The main monitor. Native capture can crash when the display goes away, so it has a process of its own. */
export async function captureScreen(): Promise<Picture> {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    const advice = "There is no display to capture. Run Tagalong on your desktop, or give it a picture file.";
    throw new Fault("unavailable", "no_display", advice);
  }
  const worker = batchWorker("screen capture");
  try {
    return await worker.call("capture", undefined);
  } finally {
    worker.stop();
  }
}
