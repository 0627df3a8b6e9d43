import { Tensor } from "onnxruntime-node";
import { Fault } from "../../../core/fault.ts";
import { readJson } from "../model-files.ts";
import { idTensor, openSession, runOnce } from "../onnx-session.ts";
import type { VoiceModel } from "./voice-model.ts";

interface PiperConfig {
  audio: { sample_rate: number };
  espeak: { voice: string };
  inference: { noise_scale: number; length_scale: number; noise_w: number };
  phoneme_id_map: Record<string, number[]>;
}

const [START, GAP, END] = ["^", "_", "$"];

export async function loadPiper(path: string, threads: number): Promise<VoiceModel> {
  const { audio, espeak, inference, phoneme_id_map: idsOf } = await readJson<PiperConfig>(`${path}.json`);
  if (!/^en\b/.test(espeak.voice)) {
    const advice = `${path} is not an English voice, and built-in speech is English only. Choose another.`;
    throw new Fault("input", "no_voice", advice);
  }
  const session = await openSession(path, threads);
  const firstSpeaker = session.inputNames.includes("sid") && { sid: new Tensor("int64", [0n], [1]) };

  return {
    accent: () => espeak.voice,
    async speak(phonemes, _speaker, speed) {
      const known = [...phonemes.normalize("NFD")].filter((phoneme) => idsOf[phoneme]);
      const ids = [START, GAP, ...known.flatMap((phoneme) => [phoneme, GAP]), END].flatMap(
        (symbol) => idsOf[symbol] ?? [],
      );
      const scales = [inference.noise_scale, inference.length_scale / speed, inference.noise_w];
      const wave = await runOnce(session, {
        input: idTensor(ids),
        input_lengths: new Tensor("int64", [BigInt(ids.length)], [1]),
        scales: new Tensor("float32", scales, [3]),
        ...firstSpeaker,
      });
      return { samples: wave.data as Float32Array, sampleRate: audio.sample_rate };
    },
    release: () => session.release(),
  };
}
