import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { inject, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { claimFolder } from "../../src/server/instance.ts";
import { serve } from "../../src/server/serve.ts";
import { startOpenAiServer } from "../fakes/openai-server.ts";

const ROOT = join(import.meta.dirname, "../..");
const TOKEN = "a-token-for-tests";
/** How long a test waits for something that must happen. Never a measure of speed. */
export const PATIENCE = { timeout: 45_000, interval: 10 };

export const fixturePath = (name) => join(ROOT, "test/fixtures", name);
export const fixtureFile = (name) => new File([readFileSync(fixturePath(name))], name);

export function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

/** Empty data and model folders, under a name that is not ASCII. */
export function scratchEnv() {
  const folder = mkdtempSync(join(inject("scratch"), "app-"));
  return { TAGALONG_DATA: join(folder, "Željko 测试"), TAGALONG_MODELS: join(folder, "models") };
}

/** A scripted language model, and the settings that choose it. */
export async function scriptedModel(options) {
  const llm = await startOpenAiServer(options);
  onTestFinished(llm.close);
  const env = { LLM_PROVIDER: "custom", CUSTOM_OPENAI_BASE_URL: llm.url };
  /** All the text of the latest request. */
  const prompt = () =>
    llm.requests
      .at(-1)
      .body.messages.map(({ content }) => (typeof content === "string" ? content : JSON.stringify(content)))
      .join("\n");
  return Object.assign(llm, { env, prompt });
}

/** A window's WebSocket. `until` takes the next message that fits, and drops those before it. */
async function openSocket(url, headers) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/socket`, { headers });
  const messages = [];
  socket.on("message", (data, binary) => binary || messages.push(JSON.parse(data)));
  await once(socket, "open");
  const until = (type, fits = () => true) =>
    vi.waitFor(() => {
      const index = messages.findIndex((message) => message.type === type && fits(message));
      if (index < 0) throw new Error(`No ${type} in ${JSON.stringify(messages)}`);
      return messages.splice(0, index + 1).at(-1);
    }, PATIENCE);
  return { socket, until, send: (message) => socket.send(JSON.stringify(message)) };
}

/** A script's view of a server. */
export function clientOf(url, token = TOKEN) {
  const auth = { authorization: `Bearer ${token}` };
  function send(method, path, body, { headers, signal } = {}) {
    const raw =
      body === undefined || typeof body === "string" || body instanceof Blob || body instanceof FormData;
    const payload = raw ? body : JSON.stringify(body);
    return fetch(url + path, { method, body: payload, signal, headers: { ...auth, ...headers } });
  }
  async function api(method, path, body) {
    const response = await send(method, path, body);
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }
  return {
    ...{ url, token, send, api },
    /** The status and the body together, for a request that should fail. */
    async refusal(method, path, body) {
      const response = await send(method, path, body);
      return { status: response.status, ...(await response.json()) };
    },
    ask: (text, fields) => api("POST", "/api/ask", formOf({ text, ...fields })),
    facts: async () => (await api("GET", "/api/memory")).map(({ content }) => content),
    socket: (headers = auth) => openSocket(url, headers),
  };
}

/**
 * The real server in this process, with a scripted language model (`llm`) and no speech. `settings` are
 * stored, `env` fixes others, and `model` holds the scripted server's options.
 */
export async function startApp({ env, settings, model } = {}) {
  const llm = await scriptedModel(model);
  const logs = [];
  // Typing keeps the server from loading the listener before a test needs it.
  const all = {
    ...scratchEnv(),
    TAGALONG_TOKEN: TOKEN,
    TAGALONG_KEYCHAIN: "off",
    HANDSFREE_MODE: "typing",
    ...env,
  };
  const app = { llm, logs, env: all, folder: all.TAGALONG_DATA };
  let serving;
  app.restart = async (changes) => {
    await serving?.close();
    serving = await serve(await claimFolder(app.folder), {
      ...{ host: "127.0.0.1", port: 0, env: { ...all, ...changes } },
      log: (line) => logs.push(line),
    });
    Object.assign(app, clientOf(serving.url, serving.token), { companion: serving.companion });
  };
  onTestFinished(() => serving?.close());
  await app.restart();
  const scripted = { llm_provider: "custom", custom_openai_base_url: llm.url, tts_provider: "off" };
  await app.api("PUT", "/api/config", { ...scripted, ...settings });
  return app;
}

function spawnCli(args, env) {
  const noDisplay = { DISPLAY: "", WAYLAND_DISPLAY: "" };
  const child = spawn(process.execPath, [join(ROOT, "src/cli/main.ts"), ...args], {
    env: { ...process.env, ...noDisplay, TAGALONG_TOKEN: TOKEN, TAGALONG_PORT: "0", ...env },
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
  });
  return { child, closed };
}

/** Runs a command to its end in a process of its own. */
export async function runCli(args, env) {
  const { child, closed } = spawnCli(args, env);
  const [stdout, stderr, [status]] = await Promise.all([
    readText(child.stdout),
    readText(child.stderr),
    closed,
  ]);
  return { status, stdout, stderr };
}

/** The server in a process of its own. `stop` gives its exit status. */
export async function spawnServer(env, args = ["serve", "--port", "0"]) {
  const { child, closed } = spawnCli(args, { HANDSFREE_MODE: "typing", ...env });
  const output = { stdout: "", stderr: "" };
  const url = await new Promise((resolve, reject) => {
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
        const listening = /^Listening on (\S+)\n/.exec(output.stdout);
        if (listening) resolve(listening[1]);
      });
    }
    closed.then(() => reject(new Error(`The server exited: ${output.stderr}`)));
  });
  async function stop(signal = "SIGTERM") {
    child.kill(signal);
    return (await closed)[0];
  }
  return { ...clientOf(url, env.TAGALONG_TOKEN), output, pid: child.pid, stop };
}
