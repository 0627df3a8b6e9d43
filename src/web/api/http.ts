import type { ErrorBody } from "../../protocol/common.ts";
import { setConnection } from "./connection.ts";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** Throws an Error whose message is fit to show. */
export async function request(method: Method, path: string, body?: unknown, signal?: AbortSignal) {
  const payload =
    body === undefined || body instanceof FormData
      ? { body }
      : { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { method, signal, ...payload }).catch((cause: unknown) => {
    if (signal?.aborted) throw cause;
    throw new Error("Tagalong is not answering. Check that it is still running, then try again.", {
      cause,
    });
  });
  if (response.ok) return response;
  if (response.status === 401) setConnection("unauthorised");
  const failure: Partial<ErrorBody> = await response.json().catch(() => ({}));
  throw new Error(failure.detail ?? `Tagalong answered with status ${response.status}. Try again.`);
}

export const getJson = async <Reply>(path: string, signal?: AbortSignal): Promise<Reply> =>
  (await request("GET", path, undefined, signal)).json();

/** A tag for paths, so that an id with a slash or a question mark in it stays one value. */
export const path = (parts: TemplateStringsArray, ...values: string[]) =>
  String.raw(parts, ...values.map(encodeURIComponent));
