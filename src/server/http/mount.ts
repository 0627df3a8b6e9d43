import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import type { Context } from "hono";
import type { z } from "zod";
import { Fault } from "../../core/fault.ts";
import type { Route } from "../../core/route.ts";
import { ErrorBody } from "../../protocol/common.ts";
import { callerOf, type Guard } from "./guard.ts";

/** Real bodies nest five deep; far deeper ones would overflow the stack when they are stored. */
const DEEPEST_JSON = 32;

function validated(schema: z.ZodType | undefined, value: unknown, part: string): unknown {
  const parsed = schema?.safeParse(value);
  if (!parsed?.error) return parsed?.data;
  const [issue] = parsed.error.issues;
  const where = issue?.path.length ? `"${issue.path.join(".")}" in the ${part}` : `The ${part}`;
  throw new Fault(
    "malformed",
    "bad_request",
    `${where} is not valid (${issue?.message}). See /api/openapi.json.`,
  );
}

const deeperThan = (value: unknown, depth: number): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => deeperThan(inner, depth - 1)));

async function bodyOf({ json, form }: Route, context: Context): Promise<unknown> {
  if (!json && !form) return undefined;
  const body: unknown = await (json ? context.req.json() : context.req.parseBody()).catch(() => {
    throw new Fault(
      "input",
      "bad_body",
      `The body is not ${json ? "JSON" : "a multipart form"}. See /api/openapi.json.`,
    );
  });
  if (json && deeperThan(body, DEEPEST_JSON))
    throw new Fault("too_large", "too_deep", `The body nests deeper than ${DEEPEST_JSON} levels.`);
  return validated(json ?? form, body, "body");
}

function described({ method, path, summary, open, params, query, json, form, reply }: Route): RouteConfig {
  const body = json
    ? { "application/json": { schema: json } }
    : form && { "multipart/form-data": { schema: form } };
  const content = typeof reply === "string" ? { [reply]: {} } : { "application/json": { schema: reply } };
  return {
    ...{ method, path, summary, security: open ? [] : [{ token: [] }] },
    request: { params, query, body: body && { required: true, content: body } } as RouteConfig["request"],
    responses: {
      200: { description: "Done", content },
      default: {
        description: "The cause and the remedy",
        content: { "application/json": { schema: ErrorBody } },
      },
    },
  };
}

export function mount(app: OpenAPIHono, route: Route, guard: Guard): void {
  app.openAPIRegistry.registerPath(described(route));
  app.on(route.method, route.path.replace(/\{(\w+)\}/g, ":$1"), async (context) => {
    const request = context.req.raw;
    if (!route.open) guard.checkToken(callerOf(request));
    const query = Object.entries(context.req.queries()).map(([name, values]) => [
      name,
      values?.length === 1 ? values[0] : values,
    ]);
    const result = await route.handle({
      request,
      params: validated(route.params, context.req.param(), "path"),
      query: validated(route.query, Object.fromEntries(query), "query"),
      body: await bodyOf(route, context),
    });
    return result instanceof Response ? result : Response.json(result);
  });
}
