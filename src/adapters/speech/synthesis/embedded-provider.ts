import { Fault } from "../../../core/fault.ts";
import { superviseWorker } from "../../process/supervise-worker.ts";
import { threadShare } from "../../threads.ts";
import { type EmbeddedVoice, voicesOf } from "./embedded-voices.ts";
import type { SynthesisCalls, SynthesisConfig } from "./engine.ts";
import type { ProviderNeeds, SpeechProvider } from "./provider.ts";

export function embeddedProvider({ models, settings }: ProviderNeeds): SpeechProvider {
  const worker = superviseWorker<SynthesisConfig, SynthesisCalls>({
    label: "speech",
    entry: "synthesis",
    config: () => ({ threads: threadShare(4) }),
  });

  const installed = async () => (await Promise.all((await models.all("synthesis")).map(voicesOf))).flat();

  async function choose(asked?: string): Promise<EmbeddedVoice> {
    const id = asked || settings.current.embedded_voice;
    const named = id && (await installed()).find((voice) => voice.id === id);
    if (named) return named;
    if (asked)
      throw new Fault("input", "unknown_voice", `The voice "${asked}" is not installed. Choose another.`);
    // A stored choice can outlive its model, and speech should go on.
    const model = await models.require("synthesis");
    const [usual] = await voicesOf(model);
    if (usual) return usual;
    throw new Fault("missing", "no_voice", `${model.name} has no English voice files. Download it again.`);
  }

  const speak = ({ model, id }: EmbeddedVoice, text: string, speed: number, signal?: AbortSignal) =>
    worker.call("speak", { model, speaker: id, text, speed }, { signal });

  async function warm(): Promise<EmbeddedVoice> {
    const voice = await choose();
    await speak(voice, "Ready.", 1);
    return voice;
  }

  return {
    voiceSetting: "embedded_voice",
    synthesize: async (text, { voice, speed }, signal) => speak(await choose(voice), text, speed, signal),
    async prepare(language, asked) {
      if (language !== "en") return false;
      // `synthesize` reports the same failure.
      choose(asked)
        .then((voice) => speak(voice, "", 1))
        .catch(() => {});
      return true;
    },
    voices: async () => (await installed()).map(({ id, name, language }) => ({ id, name, language })),
    warm: async () => void (await warm()),
    async examine() {
      const { id, name } = await warm();
      const wanted = settings.current.embedded_voice;
      return `Speaks with ${name}${wanted && wanted !== id ? `, since "${wanted}" is not installed` : ""}.`;
    },
    close: () => worker.stop(),
  };
}
