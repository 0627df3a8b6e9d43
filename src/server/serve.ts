import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { codeOf, Fault, messageOf } from "../core/fault.ts";
import { type Companion, type CompanionOptions, openCompanion } from "./companion.ts";
import { createApi } from "./http/api.ts";
import { createGuard, isLoopback, launchToken } from "./http/guard.ts";
import { serveSocket } from "./http/socket.ts";
import type { Claim } from "./instance.ts";

export interface ServeOptions extends CompanionOptions {
  host: string;
  port: number;
}

export interface Serving {
  url: string;
  token: string;
  companion: Companion;
  close(): Promise<void>;
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  await once(server.listen(port, host), "listening").catch((error) => {
    const cause =
      codeOf(error) === "EADDRINUSE"
        ? "is in use by another program"
        : `cannot be used (${messageOf(error)})`;
    throw new Fault(
      "unavailable",
      "port_unavailable",
      `Port ${port} ${cause}. Choose another with --port, or --port 0 for any free one.`,
    );
  });
  return `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Runs the server on a data folder that the caller has claimed. The claim ends with the server, or with a failure to start. */
export async function serve(claim: Claim, options: ServeOptions): Promise<Serving> {
  await using steps = new AsyncDisposableStack();
  steps.defer(claim.release);
  if (!isLoopback(options.host)) {
    throw new Fault(
      "input",
      "not_loopback",
      `${options.host} would open Tagalong to other machines without encryption. Use 127.0.0.1, ::1 or localhost.`,
    );
  }
  const companion = await openCompanion(options);
  steps.defer(companion.close);

  const token = launchToken(companion.env.TAGALONG_TOKEN);
  const guard = createGuard(token);
  const api = createApi(companion, guard);
  // The body limit copies a request of unstated length, such as a browser's DELETE, and only a native one copies.
  const copyable = (request: Request) =>
    request.headers.has("content-length") || !request.body ? request : new Request(request.url, request);
  const server = createServer(
    getRequestListener((request, env) => api.fetch(copyable(request), env), { overrideGlobalObjects: false }),
  );
  const closeSockets = serveSocket(server, companion, guard);
  const url = await listen(server, options.host, options.port);
  steps.defer(async () => {
    server.close();
    server.closeAllConnections();
    // Before the sockets go, so that a reply in progress is stored as cut off and not as shown.
    await companion.voice.close();
    closeSockets();
  });
  await claim.publish({ url, token, pid: process.pid });
  companion.idleWork.startServing();

  const running = steps.move();
  return { url, token, companion, close: () => running.disposeAsync() };
}
