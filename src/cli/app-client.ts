import { request as httpRequest, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { Fault, messageOf } from "../core/fault.ts";
import type { ErrorBody } from "../protocol/common.ts";
import { dataFolder } from "../server/folders.ts";
import { type Address, type Claim, claimFolder, publishedAddress } from "../server/instance.ts";
import { log } from "./output.ts";

export interface AppClient extends AsyncDisposable {
  call<Reply>(method: string, path: string, body?: FormData | object): Promise<Reply>;
}

const WAIT_FOR_FOLDER_MS = 5 * 60_000;
const POLL_MS = 100;
const QUIET_WAIT_POLLS = 20;

/** The data folder for ourselves, or the address of the server that has it. Another command is waited for. */
export async function claimOrFind(): Promise<Claim | Address> {
  const folder = dataFolder(process.env);
  for (let polls = 0; polls < WAIT_FOR_FOLDER_MS / POLL_MS; polls++) {
    const found = (await claimFolder(folder)) ?? (await publishedAddress(folder));
    if (found) return found;
    if (polls === QUIET_WAIT_POLLS) log(`Waiting for another Tagalong command that is using ${folder}.`);
    await delay(POLL_MS);
  }
  throw new Fault(
    "conflict",
    "folder_busy",
    `Another Tagalong command is still using ${folder}. Let it finish, or end it.`,
  );
}

function clientOf(
  send: (request: Request) => Promise<Response>,
  { url, token }: Omit<Address, "pid">,
  close: () => Promise<void>,
): AppClient {
  return {
    async call<Reply>(method: string, path: string, body?: FormData | object) {
      const payload = body instanceof FormData || body === undefined ? body : JSON.stringify(body);
      const response = await send(
        new Request(url + path, { method, body: payload, headers: { authorization: `Bearer ${token}` } }),
      );
      if (response.ok) return (await response.json()) as Reply;
      const { code, detail } = (await response.json()) as ErrorBody;
      throw new Fault("upstream", code, detail);
    },
    [Symbol.asyncDispose]: close,
  };
}

/** With no server running, the same routes are served inside this process, on no port. */
async function ownApp(claim: Claim): Promise<AppClient> {
  try {
    const [{ openCompanion }, { createApi }, { createGuard, newToken }] = await Promise.all([
      import("../server/companion.ts"),
      import("../server/http/api.ts"),
      import("../server/http/guard.ts"),
    ]);
    const token = newToken();
    const companion = await openCompanion({ env: process.env, log });
    const api = createApi(companion, createGuard(token));
    return clientOf(
      async (request) => api.fetch(request),
      { url: "http://127.0.0.1", token },
      () => companion.close().finally(claim.release),
    );
  } catch (error) {
    await claim.release();
    throw error;
  }
}

/** `fetch` gives up after five minutes, and a long recording on a slow machine takes longer. */
async function sendPatiently(request: Request): Promise<Response> {
  const { url, method, headers } = request;
  const body = await request.bytes();
  const reply = await new Promise<IncomingMessage>((resolve, reject) =>
    httpRequest(url, { method, headers: Object.fromEntries(headers), agent: false }, resolve)
      .on("error", reject)
      .end(body),
  );
  return new Response(await text(reply), { status: reply.statusCode });
}

/** Commands go through the running app when there is one, so that one process owns the data and the models. */
export async function connectToApp(): Promise<AppClient> {
  const found = await claimOrFind();
  if (!("url" in found)) return ownApp(found);
  const send = (request: Request) =>
    sendPatiently(request).catch((error) => {
      const advice = `The Tagalong running at ${found.url} did not answer (${messageOf(error)}). Start it again.`;
      throw new Fault("unavailable", "app_unreachable", advice);
    });
  return clientOf(send, found, async () => {});
}
