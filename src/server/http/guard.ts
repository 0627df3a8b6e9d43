import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { parse as parseCookies } from "hono/utils/cookie";
import { Fault } from "../../core/fault.ts";

/** The headers and address of a request, or of a WebSocket's handshake. */
export interface Caller {
  url: URL;
  header(name: string): string | undefined;
}

export const isLoopback = (hostname: string): boolean =>
  /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);

export const newToken = (): string => randomBytes(32).toString("base64url");

/** The owner's own token, if they fixed one. It travels in a header, so it holds nothing that a header cannot. */
export function launchToken(fixed: string | undefined): string {
  const token = fixed?.trim() || newToken();
  if (/^[ -~]{1,1000}$/.test(token)) return token;
  const advice =
    "TAGALONG_TOKEN is not valid: expected at most 1000 plain letters, digits and signs, on one line.";
  throw new Fault("input", "bad_setting", advice);
}

const digest = (text: string) => createHash("sha256").update(text).digest();
const same = (a: string, b: string) => timingSafeEqual(digest(a), digest(b));

export type Guard = ReturnType<typeof createGuard>;

export function createGuard(token: string) {
  const session = digest(`session ${token}`).toString("base64url");
  // Browsers share cookies between the ports of one host, so two servers must not share a name.
  const cookieName = ({ url }: Caller) => `tagalong_${url.port}`;
  const stranger = () =>
    new Fault(
      "unauthorised",
      "unauthorised",
      'The token is missing or wrong. Open the address that Tagalong printed, or send "Authorization: Bearer TOKEN".',
    );

  return {
    /** Stops other sites' pages, whether they call us directly or through a name that they point at loopback. */
    checkPlace(caller: Caller): void {
      const host = caller.header("host") ?? caller.url.host;
      if (!isLoopback(host.replace(/:\d+$/, ""))) {
        throw new Fault(
          "forbidden",
          "bad_host",
          "Tagalong answers only to its loopback address. Use 127.0.0.1 or localhost.",
        );
      }
      const origin = caller.header("origin");
      if (origin !== undefined && origin !== `http://${host}`) {
        throw new Fault(
          "forbidden",
          "bad_origin",
          "Pages from elsewhere may not call Tagalong. Use its own window.",
        );
      }
    },

    checkToken(caller: Caller): void {
      const offered = [
        /^Bearer\s+(.+)$/i.exec(caller.header("authorization") ?? "")?.[1],
        caller.header("x-lyko-token"),
        caller.url.searchParams.get("token"),
      ];
      if (offered.some((candidate) => candidate && same(candidate, token))) return;
      // A page on another port of this host counts as the same site, and its plain links carry no Origin.
      const ownPage = caller.header("sec-fetch-site") !== "same-site";
      const cookie = parseCookies(caller.header("cookie") ?? "")[cookieName(caller)];
      if (!ownPage || !cookie || !same(cookie, session)) throw stranger();
    },

    /** The Set-Cookie header that a browser gets for the launch token. */
    cookieFor(caller: Caller, offered: string): string {
      if (!same(offered, token)) throw stranger();
      return `${cookieName(caller)}=${session}; HttpOnly; SameSite=Strict; Path=/api`;
    },
  };
}

export const callerOf = (request: Request): Caller => ({
  url: new URL(request.url),
  header: (name) => request.headers.get(name) ?? undefined,
});
