import { createOutbound } from "../../src/adapters/outbound.ts";
import type { ValuesOf } from "../../src/core/settings.ts";
import { createEngines, type Engines } from "../../src/server/engines.ts";
import { type BuiltInSettings, DECLARED } from "../../src/server/settings/declared.ts";
import { TEST_MODELS } from "../../test/support/folders.ts";
import { provideKokoro } from "../../test/support/kokoro.ts";
import { provideTurnModel } from "../../test/support/turn-model.ts";

export type Choices = Partial<ValuesOf<BuiltInSettings>>;

/** What the first run proposes on a small machine, pinned so that other cached models change nothing. */
export const USUAL = { stt_model: "moonshine-base", tts_model: "piper-ljspeech" } satisfies Choices;
/** Naming a model that does not exist leaves the job undone, as when Smart Turn could not be downloaded. */
export const WORDS_ALONE = { turn_model: "none" } satisfies Choices;

/** The product's own engines, in their own worker processes, with no server around them. */
export function openEngines(choices: Choices = {}) {
  const defaults = Object.entries(DECLARED).map(([key, setting]) => [key, setting.default]);
  const current: ValuesOf<BuiltInSettings> = { ...Object.fromEntries(defaults), ...USUAL, ...choices };
  const engines: Engines = createEngines({
    folder: TEST_MODELS,
    settings: { current, update: async () => {}, onChange() {} },
    outbound: createOutbound(() => {}),
    onModelsChange() {},
  });
  return {
    ...engines,
    settings: () => current,
    openEar: () => engines.hearing.open(),
    async [Symbol.asyncDispose]() {
      await Promise.all(Object.values(engines).map((engine) => engine.close()));
    },
  };
}

export type OpenEngines = ReturnType<typeof openEngines>;

/** Downloads whichever of these models is missing, and throws if one cannot be had. */
export async function provideModels(...ids: string[]): Promise<void> {
  await using engines = openEngines();
  const installed = async () =>
    (await engines.models.page()).jobs.flatMap(({ models }) => models.filter((model) => model.installed));
  const before = await installed();
  const missing = ids.filter((id) => !before.some((model) => model.id === id));
  if (missing.length === 0) return;
  console.error(`Downloading ${missing.join(", ")} to ${TEST_MODELS}...`);
  await engines.models.download({ ids: missing });
  await engines.models.settled();
  for (const { id, phase, detail } of (await engines.models.page()).downloads) {
    if (phase === "done") continue;
    if (id !== "smart-turn") throw new Error(detail);
    await provideTurnModel();
  }
}

/** The settings that choose a model, which is downloaded if need be. */
export async function choiceOf(setting: "stt_model" | "tts_model", id: string): Promise<Choices> {
  if (id === "kokoro") return { own_models_folder: await provideKokoro(), tts_model: "own:kokoro" };
  await provideModels(id);
  return { [setting]: id };
}
