import { defineRoute, OK, type Route } from "../../core/route.ts";
import { ById, Ok } from "../../protocol/common.ts";
import { DownloadRequest, ModelsPage } from "../../protocol/models.ts";
import type { Companion } from "../companion.ts";

export const modelRoutes = ({ engines: { models } }: Companion): Route[] => [
  defineRoute({
    method: "get",
    path: "/api/models",
    summary: "List the embedded models, the proposed set and any download under way",
    reply: ModelsPage,
    handle: () => models.page(),
  }),
  defineRoute({
    method: "post",
    path: "/api/models/download",
    summary: "Start downloading; follow it with GET /api/models",
    json: DownloadRequest,
    reply: Ok,
    handle: ({ body }) => models.download(body).then(() => OK),
  }),
  defineRoute({
    method: "delete",
    path: "/api/models/download",
    summary: "Stop downloading; what has arrived is kept for next time",
    reply: Ok,
    handle() {
      models.cancel();
      return OK;
    },
  }),
  defineRoute({
    method: "delete",
    path: "/api/models/installed/{id}",
    summary: "Remove a downloaded model",
    params: ById,
    reply: Ok,
    handle: ({ params }) => models.remove(params.id).then(() => OK),
  }),
];
