import { randomUUID } from "node:crypto";
import { asFault, type FaultKind } from "../../core/fault.ts";
import type { ErrorBody } from "../../protocol/common.ts";

const STATUS: Record<FaultKind, number> = {
  input: 400,
  unauthorised: 401,
  forbidden: 403,
  missing: 404,
  conflict: 409,
  too_large: 413,
  malformed: 422,
  upstream: 502,
  unavailable: 503,
  storage: 507,
};

export function errorResponse(error: unknown, log: (line: string) => void): Response {
  const fault = asFault(error);
  const body: ErrorBody = { detail: fault.message, code: fault.code, request_id: randomUUID() };
  const unexpected = fault.code === "unexpected";
  if (unexpected)
    log(`Request ${body.request_id} failed: ${error instanceof Error ? error.stack : fault.message}`);
  const status = unexpected ? 500 : STATUS[fault.kind];
  return Response.json(body, { status, headers: { "cache-control": "no-store" } });
}
