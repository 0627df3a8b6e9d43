import { createModelLibrary } from "../../src/adapters/models/library.ts";
import { modelSettings } from "../../src/adapters/models/settings.ts";
import { fakeSettings } from "../fakes/settings.ts";
import { TEST_MODELS } from "../support/needs.ts";

const SMALL_MODELS = ["moonshine-base", "piper-ljspeech", "smollm2-135m", "minilm"];

/** Downloads through the product's own library, so that tests run on what users get. */
export async function prepareModels() {
  const mirror = modelSettings.hf_endpoint.schema.parse(process.env.HF_ENDPOINT ?? "");
  const library = createModelLibrary({
    folder: TEST_MODELS,
    settings: fakeSettings(modelSettings, { hf_endpoint: mirror }),
    outbound: () => fetch,
    neededJobs: () => [],
    onChange() {},
  });
  const installed = (await library.page()).jobs
    .flatMap((job) => job.models)
    .filter((model) => model.installed);
  const ids = SMALL_MODELS.filter((id) => !installed.some((model) => model.id === id));
  if (ids.length > 0) {
    console.error(`Downloading ${ids.join(", ")} to ${TEST_MODELS}...`);
    await library.download({ ids });
    await library.settled();
  }
  for (const { id, phase, detail } of (await library.page()).downloads) {
    if (phase !== "done") console.error(`The tests that need ${id} cannot run. ${detail}`);
  }
  await library.close();
}
