import type { Outbound } from "../core/outbound.ts";
import type { PrivacyEntry } from "../protocol/common.ts";

function bytesOf(body: RequestInit["body"]): number {
  if (typeof body === "string") return Buffer.byteLength(body);
  if (body instanceof Blob) return body.size;
  return body instanceof ArrayBuffer || ArrayBuffer.isView(body) ? body.byteLength : 0;
}

/** The one HTTP client. Each request is noted before it is sent, and so is any other host that it is redirected to. */
export const createOutbound =
  (note: (entry: Omit<PrivacyEntry, "at">) => void): Outbound =>
  (disclosure) =>
  async (input, init) => {
    const { host } = new URL(input instanceof Request ? input.url : input);
    note({ host, ...disclosure, bytes: bytesOf(init?.body) });
    const response = await fetch(input, init);
    const reached = response.redirected ? new URL(response.url).host : host;
    if (reached !== host) note({ host: reached, ...disclosure, bytes: bytesOf(init?.body) });
    return response;
  };
