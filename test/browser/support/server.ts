import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { inject } from "vitest";
import { startOpenAiServer } from "../../fakes/openai-server.ts";
import { needModel, TEST_MODELS } from "../../support/needs.ts";

const MAIN = join(import.meta.dirname, "../../../src/cli/main.ts");

async function serve(port, env) {
  const child = spawn(process.execPath, [MAIN, "serve", "--port", port], { env: { ...process.env, ...env } });
  const exited = once(child, "exit");
  let output = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (text) => {
        output += text;
        const listening = output.match(/Listening on (http:\/\/[\d.]+:\d+)/);
        if (listening) resolve(listening[1]);
      });
    exited.then(() => reject(new Error(`The server exited: ${output}`)));
  });
  function stop() {
    child.kill();
    return exited;
  }
  return { url, stop };
}

/**
 * The real server, with a scripted language model (`llm`) unless `settings` choose another.
 * It has the test models if `models` names any, and no model at all otherwise.
 */
export async function startServer(context, { models = [], settings = {}, env = {} } = {}) {
  for (const id of models) needModel(context, id);
  const folder = await mkdtemp(join(inject("scratch"), "browser-"));
  const llm = await startOpenAiServer();
  const environment = {
    TAGALONG_DATA: join(folder, "data"),
    TAGALONG_MODELS: models.length > 0 ? TEST_MODELS : join(folder, "models"),
    TAGALONG_TOKEN: "a-token-for-browser-tests",
    ...env,
  };
  let running = await serve("0", environment);
  context.onTestFinished(() => Promise.all([running.stop(), llm.close()]));

  const { url } = running;
  const server = {
    url,
    llm,
    token: environment.TAGALONG_TOKEN,
    stop: () => running.stop(),
    async start(token = server.token) {
      server.token = token;
      running = await serve(new URL(url).port, { ...environment, TAGALONG_TOKEN: token });
    },
    async api(method, path, body) {
      const headers = { authorization: `Bearer ${server.token}`, "content-type": "application/json" };
      const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
      return response.json();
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
