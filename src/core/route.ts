import { z } from "zod";

interface RouteParts<Params, Query, Body> {
  method: "get" | "post" | "put" | "patch" | "delete";
  /** With parameters in braces, as in OpenAPI. */
  path: string;
  summary: string;
  /** Answers without the token. */
  open?: true;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  json?: z.ZodType<Body>;
  /** A multipart body. */
  form?: z.ZodType<Body>;
}

export interface RouteCall<Params, Query, Body> {
  params: Params;
  query: Query;
  body: Body;
  /** Its signal aborts when the client goes away. */
  request: Request;
}

type Awaitable<Value> = Value | Promise<Value>;

/** One declaration gives the validation, the handler and the OpenAPI entry. */
export interface Route<Params = unknown, Query = unknown, Body = unknown, Reply = unknown>
  extends RouteParts<Params, Query, Body> {
  /** The schema of a JSON reply, or the media type of a `Response` made by the handler. */
  reply: z.ZodType<Reply> | string;
  handle(call: RouteCall<Params, Query, Body>): Awaitable<NoInfer<Reply> | Response>;
}

export const defineRoute = <Params, Query, Body, Reply = never>(
  route: Route<Params, Query, Body, Reply>,
): Route => route as Route;

export const Upload = z
  .instanceof(File, { error: "expected a file" })
  .meta({ type: "string", format: "binary" });

export const OK = { ok: true } as const;
