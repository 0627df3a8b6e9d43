import { serveStatic } from "@hono/node-server/serve-static";
import { OpenAPIHono } from "@hono/zod-openapi";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { z } from "zod";
import { packageFile } from "../../adapters/package-files.ts";
import { Fault } from "../../core/fault.ts";
import { defineRoute, OK, type Route } from "../../core/route.ts";
import { chatRoutes } from "../../memory/chats/routes.ts";
import { LIMITS, Ok } from "../../protocol/common.ts";
import type { Companion } from "../companion.ts";
import { askRoutes } from "../routes/ask.ts";
import { chatTurnRoutes } from "../routes/chat.ts";
import { mediaRoutes } from "../routes/media.ts";
import { modelRoutes } from "../routes/models.ts";
import { senseRoutes } from "../routes/senses.ts";
import { settingsRoutes } from "../routes/settings.ts";
import { systemRoutes } from "../routes/system.ts";
import { VERSION } from "../version.ts";
import { errorResponse } from "./errors.ts";
import { callerOf, type Guard } from "./guard.ts";
import { mount } from "./mount.ts";

const SELF = "'self'";
const NONE = "'none'";
const contentSecurityPolicy = {
  defaultSrc: [SELF],
  imgSrc: [SELF, "data:", "blob:"],
  mediaSrc: [SELF, "data:", "blob:"],
  objectSrc: [NONE],
  baseUri: [NONE],
  formAction: [NONE],
  frameAncestors: [NONE],
};

function routesOf(companion: Companion, guard: Guard, app: OpenAPIHono): Route[] {
  return [
    ...[
      systemRoutes,
      settingsRoutes,
      modelRoutes,
      chatTurnRoutes,
      askRoutes,
      senseRoutes,
      mediaRoutes,
    ].flatMap((routes) => routes(companion)),
    ...chatRoutes(companion.chats, (chatId) => companion.voice.conversation.leaveChat(chatId)),
    ...companion.featureRoutes,
    defineRoute({
      method: "post",
      path: "/api/session",
      summary: "Trade the launch token for an HttpOnly cookie",
      open: true,
      json: z.object({ token: z.string().max(1_000) }),
      reply: Ok,
      handle: ({ body, request }) =>
        Response.json(OK, { headers: { "set-cookie": guard.cookieFor(callerOf(request), body.token) } }),
    }),
    defineRoute({
      method: "get",
      path: "/api/openapi.json",
      summary: "This description",
      reply: "application/json",
      handle: () =>
        Response.json(
          app.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Tagalong", version: VERSION } }),
        ),
    }),
  ];
}

/** Every HTTP route, and the app's own files. */
export function createApi(companion: Companion, guard: Guard): OpenAPIHono {
  const app = new OpenAPIHono();
  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  // A client that hangs up ends its own request, which is no failure to log.
  app.onError((error, { req }) => errorResponse(error, req.raw.signal.aborted ? () => {} : companion.log));
  app.use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false, xFrameOptions: "DENY" }));
  app.use(async (context, next) => {
    guard.checkPlace(callerOf(context.req.raw));
    await next();
    // Built files have their content's hash in their names.
    const lasting = context.req.path.startsWith("/assets/") && context.res.ok;
    context.header("cache-control", lasting ? "max-age=31536000, immutable" : "no-store");
  });
  app.use(
    bodyLimit({
      maxSize: LIMITS.requestBytes,
      onError() {
        throw new Fault(
          "too_large",
          "too_large",
          `The request is larger than ${LIMITS.requestBytes / 2 ** 20} MB. Send less at a time.`,
        );
      },
    }),
  );
  for (const route of routesOf(companion, guard, app)) mount(app, route, guard);
  app.get("*", serveStatic({ root: packageFile("dist/web") }));
  app.all("*", ({ req }) => {
    if (req.path.startsWith("/api/")) guard.checkToken(callerOf(req.raw));
    throw new Fault(
      "missing",
      "no_such_route",
      `There is no ${req.method} route at this address. See /api/openapi.json.`,
    );
  });
  return app;
}
