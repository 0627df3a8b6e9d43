import { keepPreviousData, QueryClient, queryOptions } from "@tanstack/react-query";
import type { ChatSummaries } from "../../protocol/chats.ts";
import type { DoctorReport, PrivacyLog } from "../../protocol/common.ts";
import type { ModelsPage } from "../../protocol/models.ts";
import type { SettingsPage } from "../../protocol/settings.ts";
import type { Topic } from "../../protocol/socket.ts";
import type { Voices } from "../../protocol/speech.ts";
import { getJson, path } from "./http.ts";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server says when data is stale, and loopback works while the machine is offline.
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

export const resource = <Reply>(queryKey: string[], address: string) =>
  queryOptions({ queryKey, queryFn: () => getJson<Reply>(address) });

export const settingsQuery = resource<SettingsPage>(["settings"], "/api/settings");
export const modelsQuery = resource<ModelsPage>(["models"], "/api/models");
export const voicesQuery = resource<Voices>(["voices"], "/api/voices");
export const privacyQuery = { ...resource<PrivacyLog>(["privacy"], "/api/privacy/log"), staleTime: 0 };
export const doctorQuery = { ...resource<DoctorReport>(["doctor"], "/api/doctor"), gcTime: 0 };

export const chatListQuery = (search: string) => ({
  ...resource<ChatSummaries>(["chats", search], path`/api/chat-summaries?q=${search}`),
  placeholderData: keepPreviousData,
});

/** Settings choose the providers and models, and those decide which voices there are. */
const AFFECTED: Record<Topic, string[]> = {
  chats: ["chats"],
  memory: ["memory"],
  settings: ["settings", "models", "voices"],
  models: ["models"],
};

/** Resolves once the topic's own data is fresh. */
export async function refresh(topic: Topic): Promise<void> {
  const [own] = AFFECTED[topic].map((key) => queryClient.invalidateQueries({ queryKey: [key] }));
  await own;
}
