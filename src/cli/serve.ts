import { join } from "node:path";
import { openAppWindow } from "../adapters/app-window.ts";
import { asFault, Fault } from "../core/fault.ts";
import { dataFolder } from "../server/folders.ts";
import type { Address } from "../server/instance.ts";
import { serve as startServer } from "../server/serve.ts";
import { claimOrFind } from "./app-client.ts";
import { log, print } from "./output.ts";

export interface ServeOptions {
  host: string;
  port: number;
}

/** The token rides in the fragment, which a browser never sends or logs. */
const windowAddress = ({ url, token }: Omit<Address, "pid">) => `${url}/#token=${encodeURIComponent(token)}`;

/** Any browser will do, so a window that cannot be opened is no reason to stop. */
async function showWindow(address: Omit<Address, "pid">): Promise<boolean> {
  const profile = join(dataFolder(process.env), "window");
  const opened = await openAppWindow(windowAddress(address), profile).catch((error) =>
    log(asFault(error).message),
  );
  if (!opened) print(`Open ${windowAddress(address)}`);
  return Boolean(opened);
}

const stopSignal = () =>
  new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });

export async function serve({ host, port }: ServeOptions, withWindow: boolean): Promise<void> {
  const found = await claimOrFind();
  if ("url" in found) {
    const running = `Tagalong is already running on ${dataFolder(process.env)}, at ${found.url} (process ${found.pid})`;
    if (withWindow && (await showWindow(found))) return log(`${running}, so its window was opened.`);
    throw new Fault(
      "conflict",
      "already_running",
      `${running}. Use that one, stop it, or set TAGALONG_DATA to another folder.`,
    );
  }

  const stopped = stopSignal();
  const server = await startServer(found, { host, port, env: process.env, log });
  try {
    print(`Listening on ${server.url}`);
    if (!withWindow) log(`Open ${windowAddress(server)}`);
    else if (await showWindow(server)) log("Press Ctrl+C here to quit.");
    await stopped;
  } finally {
    await server.close();
  }
}
