import { scratchEnv, scriptedModel, spawnServer } from "../../support/app.ts";
import { needModel, TEST_MODELS } from "../../support/needs.ts";

/**
 * The real server, with a scripted language model (`llm`) unless `settings` choose another.
 * It has the test models if `models` names any, and no model at all otherwise.
 */
export async function startServer(context, { models = [], settings = {}, env = {} } = {}) {
  for (const id of models) needModel(context, id);
  const llm = await scriptedModel();
  const environment = {
    ...scratchEnv(),
    ...(models.length > 0 && { TAGALONG_MODELS: TEST_MODELS }),
    // The window must be free to choose how to talk.
    HANDSFREE_MODE: undefined,
    ...env,
  };
  const server = {
    llm,
    ...(await spawnServer(environment)),
    /** Again, at the same address. */
    async start(token = server.token) {
      const args = ["serve", "--port", new URL(server.url).port];
      Object.assign(server, await spawnServer({ ...environment, TAGALONG_TOKEN: token }, args));
    },
  };
  const voice = models.find((id) => id.startsWith("piper"));
  await server.api("PUT", "/api/config", {
    onboarded: true,
    llm_provider: "custom",
    custom_openai_base_url: llm.url,
    stt_model: models.find((id) => id.startsWith("moonshine")) ?? "",
    ...(voice ? { tts_model: voice } : { tts_provider: "off" }),
    ...settings,
  });
  return server;
}
