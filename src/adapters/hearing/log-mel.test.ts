import { readFileSync } from "node:fs";
import { WhisperFeatureExtractor } from "@huggingface/transformers";
import { expect, test } from "vitest";
import { decodeRecording } from "../audio/index.ts";
import { logMel, MEL_BANDS, MEL_FRAMES } from "./log-mel.ts";
import { TURN_WINDOW_SAMPLES } from "./turn-window.ts";

test("the features are those of Whisper's own extractor, which is slower", async () => {
  const spoken = await decodeRecording(readFileSync("test/fixtures/speech/question.wav"), "question");
  const padded = new Float32Array(TURN_WINDOW_SAMPLES);
  padded.set(spoken, padded.length - spoken.length);
  const mean = padded.reduce((sum, sample) => sum + sample) / padded.length;
  const variance = padded.reduce((sum, sample) => sum + (sample - mean) ** 2, 0) / padded.length;
  const extract = new WhisperFeatureExtractor({
    ...{ feature_size: MEL_BANDS, n_fft: 400, hop_length: 160, sampling_rate: 16_000 },
    ...{ n_samples: TURN_WINDOW_SAMPLES, nb_max_frames: MEL_FRAMES },
  });
  const { input_features } = await extract(
    padded.map((sample) => (sample - mean) / Math.sqrt(variance + 1e-7)),
  );

  const ours = logMel(spoken);
  expect(ours).toHaveLength(input_features.data.length);
  expect(
    ours.reduce((worst, value, at) => Math.max(worst, Math.abs(value - input_features.data[at])), 0),
  ).toBeLessThan(0.01);
});
