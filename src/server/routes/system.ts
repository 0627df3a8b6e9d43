import { defineRoute, OK, type Route } from "../../core/route.ts";
import { DoctorReport, Health, PrivacyLog } from "../../protocol/common.ts";
import type { Companion } from "../companion.ts";
import { examine } from "../doctor.ts";
import { VERSION } from "../version.ts";

export const systemRoutes = (companion: Companion): Route[] => [
  defineRoute({
    method: "get",
    path: "/api/health",
    summary: "Whether the server is up",
    open: true,
    reply: Health,
    handle: async () => ({ ...OK, version: VERSION, indexing: await companion.memory.meanings.backlog() }),
  }),
  defineRoute({
    method: "get",
    path: "/api/doctor",
    summary: "Check models, devices, capture and servers",
    reply: DoctorReport,
    handle: async () => ({ checks: await examine(companion) }),
  }),
  defineRoute({
    method: "get",
    path: "/api/privacy/log",
    summary: "The latest requests that Tagalong has sent, newest first",
    reply: PrivacyLog,
    handle: async () => ({ entries: await companion.privacyLog.entries() }),
  }),
];
