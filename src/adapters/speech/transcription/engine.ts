import type { ModelFormat } from "../../../core/installed-model.ts";
import { MIC_RATE } from "../../../protocol/audio-frames.ts";
import type { CallContext } from "../../process/messages.ts";
import { frameClip, splitAtPauses } from "./clips.ts";
import { loadMoonshine } from "./moonshine.ts";

export interface TranscriptionConfig {
  format: ModelFormat;
  path: string;
  language: string;
  threads: number;
}

export type TranscriptionCalls = Awaited<ReturnType<typeof transcriptionEngine>>;

/** Below this the model is guessing. Whisper's own threshold is -1, which loses hard single words. */
const MIN_CONFIDENCE = -1.3;

export async function transcriptionEngine({ format, path, language, threads }: TranscriptionConfig) {
  const recognize =
    format === "whisper"
      ? await (await import("./whisper.ts")).loadWhisper(path, threads, language)
      : await loadMoonshine(path, threads);
  // The first run is the slowest, so it is not left for the player's first words.
  await recognize(new Float32Array(MIC_RATE));

  return {
    async transcribe(
      { samples, expected }: { samples: Float32Array; expected?: string },
      { signal, emit }: CallContext<"progress">,
    ): Promise<string> {
      const texts: string[] = [];
      for (const piece of splitAtPauses(samples)) {
        const clip = frameClip(piece);
        if (!clip) continue;
        const { text, confidence } = await recognize(clip, expected, signal);
        // Music comes out as note signs.
        if (confidence >= MIN_CONFIDENCE && /[\p{L}\p{N}]/u.test(text)) texts.push(text);
        // Tells the supervisor that a long recording is not a stall.
        emit("progress");
      }
      return texts.join(" ");
    },
  };
}
