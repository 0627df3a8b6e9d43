import { setConnection } from "./api/connection.ts";
import { request } from "./api/http.ts";
import { stayConnected } from "./api/socket.ts";
import { useMicrophone } from "./audio/microphone.ts";
import { conversationListener } from "./conversation/listener.ts";

let connected: Promise<void> | undefined;

function connect(): void {
  connected ??= stayConnected(conversationListener).then(() => {
    connected = undefined;
    useMicrophone.setState({ open: false, testing: false, held: false });
  });
}

/** The token in an address such as `/#token=T`. */
export const tokenIn = (text: string) => new URLSearchParams(text.split("#")[1]).get("token");

export async function signIn(token: string): Promise<void> {
  await request("POST", "/api/session", { token });
  if (!connected) setConnection("connecting");
  connect();
}

/** Trades the token in the address for a cookie, and takes it out of the address and the history. */
export async function startSession(): Promise<void> {
  const token = tokenIn(location.hash);
  if (!token) return connect();
  history.replaceState(null, "", location.pathname);
  // An old link is no reason to turn away a browser whose cookie is still good.
  await signIn(token).catch(connect);
}
