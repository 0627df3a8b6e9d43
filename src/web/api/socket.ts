import type { ClientMessage, ServerMessage } from "../../protocol/socket.ts";
import { setConnection, useConnection } from "./connection.ts";
import { request } from "./http.ts";

export interface SocketListener {
  opened(): void;
  closed(): void;
  message(message: ServerMessage): void;
  bytes(bytes: Uint8Array): void;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5_000;
/** About four seconds of sound: a link that far behind should not be answering old speech. */
const MOST_QUEUED_BYTES = 256 * 1024;

let socket: WebSocket | undefined;

/** False when there is no connection to send it on. */
export function send(message: ClientMessage): boolean {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

export function sendSound(bytes: Uint8Array<ArrayBuffer>): void {
  if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MOST_QUEUED_BYTES) socket.send(bytes);
}

function runSocket(listener: SocketListener): Promise<{ opened: boolean }> {
  const { promise, resolve } = Promise.withResolvers<{ opened: boolean }>();
  let opened = false;
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/socket`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    opened = true;
    setConnection("online");
    listener.opened();
  };
  socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
    typeof data === "string" ? listener.message(JSON.parse(data)) : listener.bytes(new Uint8Array(data));
  socket.onclose = () => {
    if (opened) listener.closed();
    resolve({ opened });
  };
  return promise;
}

/** Ends early when the window is shown, since a hidden page's timers may be a minute late. */
function pause(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(ms);
    signal.onabort = () => resolve();
    document.addEventListener("visibilitychange", () => resolve(), { signal });
  });
}

/** Keeps reconnecting, and returns only when the server no longer knows this browser. */
export async function stayConnected(listener: SocketListener): Promise<void> {
  for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(waitMs * 2, LONGEST_RETRY_MS)) {
    // A refused WebSocket does not say why, so a request first tells a lost session from a dead server.
    const reachable = await request("GET", "/api/config").then(
      () => true,
      () => false,
    );
    if (reachable && (await runSocket(listener)).opened) waitMs = FIRST_RETRY_MS;
    else if (useConnection.getState() === "unauthorised") return;
    setConnection("reconnecting");
    await pause(waitMs);
  }
}
