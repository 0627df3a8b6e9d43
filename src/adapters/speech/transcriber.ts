import { Fault } from "../../core/fault.ts";
import type { InstalledModel, InstalledModels } from "../../core/installed-model.ts";
import type { Settings } from "../../core/settings.ts";
import type { Transcriber } from "../../core/speech.ts";
import { superviseWorker } from "../process/supervise-worker.ts";
import { threadShare } from "../threads.ts";
import type { SpeechSettings } from "./settings.ts";
import type { TranscriptionCalls, TranscriptionConfig } from "./transcription/engine.ts";

export interface ManagedTranscriber extends Transcriber {
  /** Loads the model now, so that the first turn does not wait for it. */
  warm(): Promise<void>;
  close(): void;
}

interface TranscriberNeeds {
  models: InstalledModels;
  settings: Settings<SpeechSettings>;
  /** Listened for at the start of every recording, since it may be a name that the model has never met. */
  wakePhrase?(): string;
}

export function createTranscriber({ models, settings, wakePhrase }: TranscriberNeeds): ManagedTranscriber {
  async function chooseModel(): Promise<InstalledModel> {
    const language = settings.current.stt_language;
    const usual = await models.require("transcription");
    if (language === "en" || usual.format === "whisper") return usual;
    const whisper = (await models.all("transcription")).find(({ format }) => format === "whisper");
    if (whisper) return whisper;
    const advice = `${usual.name} knows only English, and your language is set to "${language}". Download a Whisper model, or set STT_LANGUAGE to en.`;
    throw new Fault("missing", "no_model_for_language", advice);
  }

  const worker = superviseWorker<TranscriptionConfig, TranscriptionCalls>({
    label: "speech recognition",
    entry: "transcription",
    async config() {
      const { format, path } = await chooseModel();
      return { format, path, language: settings.current.stt_language, threads: threadShare(4) };
    },
  });

  return {
    transcribe: (samples, signal) =>
      worker.call("transcribe", { samples, expected: wakePhrase?.() }, { signal }),
    warm: () => worker.start(),
    close: () => worker.stop(),
  };
}
