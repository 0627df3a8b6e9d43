import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Tensor } from "onnxruntime-node";
import { findGraph, readJson } from "../model-files.ts";
import { idTensor, openSession, runOnce } from "../onnx-session.ts";
import type { VoiceModel } from "./voice-model.ts";

const SAMPLE_RATE = 24_000;
const BOUNDARY_ID = 0;
/** A voice file holds one style of this many numbers for each length of phrase. */
const STYLE_SIZE = 256;
/** Sounds that eSpeak writes and Kokoro's English never met. */
const NEAREST_SOUND: Record<string, string> = { r: "ɹ", x: "k", ɬ: "l", ʲ: "j" };

export async function loadKokoro(folder: string, threads: number): Promise<VoiceModel> {
  const { model } = await readJson<{ model: { vocab: Record<string, number> } }>(folder, "tokenizer.json");
  // The full-size graph is the faster one on most processors.
  const session = await openSession(findGraph(folder, "model", "model_quantized"), threads);

  return {
    accent: (speaker) => (speaker.startsWith("b") ? "en-gb" : "en-us"),
    async speak(phonemes, speaker, speed) {
      const ids = [...phonemes].flatMap((phoneme) => model.vocab[NEAREST_SOUND[phoneme] ?? phoneme] ?? []);
      const styles = new Float32Array(
        new Uint8Array(await readFile(join(folder, "voices", `${speaker}.bin`))).buffer,
      );
      const styleAt = Math.max(0, ids.length - 1) * STYLE_SIZE;
      const wave = await runOnce(session, {
        input_ids: idTensor([BOUNDARY_ID, ...ids, BOUNDARY_ID]),
        style: new Tensor("float32", styles.slice(styleAt, styleAt + STYLE_SIZE), [1, STYLE_SIZE]),
        speed: new Tensor("float32", [speed], [1]),
      });
      return { samples: wave.data as Float32Array, sampleRate: SAMPLE_RATE };
    },
    release: () => session.release(),
  };
}
