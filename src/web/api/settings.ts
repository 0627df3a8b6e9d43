import { QueryObserver, useMutation, useQuery } from "@tanstack/react-query";
import type { SettingsPage, SettingValue } from "../../protocol/settings.ts";
import type { ListeningMode } from "../../protocol/socket.ts";
import { request } from "./http.ts";
import { queryClient, refresh, settingsQuery } from "./queries.ts";

/** The settings that the app itself acts on. */
interface Known {
  onboarded: boolean;
  handsfree_mode: ListeningMode;
  wake_word_phrase: string;
  narration_volume: number;
  sfx_enabled: boolean;
  tts_provider: string;
}

const find = (page: SettingsPage | undefined, key: string) =>
  page?.settings.find((setting) => setting.key === key);

export const useSettingDescription = (key: string) =>
  useQuery({ ...settingsQuery, select: (page) => find(page, key) }).data;

export const useSetting = <Key extends keyof Known>(key: Key) =>
  useSettingDescription(key)?.value as Known[Key] | undefined;

/** Undefined until the player has given one. */
export function usePlayerName(): string | undefined {
  const name = useSettingDescription("user_display_name");
  return name?.value && name.value !== name.default ? String(name.value) : undefined;
}

export const currentSetting = <Key extends keyof Known>(key: Key) =>
  find(queryClient.getQueryData(settingsQuery.queryKey), key)?.value as Known[Key] | undefined;

export function onSettingsLoaded(listener: () => void): void {
  new QueryObserver(queryClient, { ...settingsQuery, notifyOnChangeProps: ["data"] }).subscribe(listener);
}

export const useSaveSettings = () =>
  useMutation({
    mutationFn: (patch: Record<string, SettingValue>) => request("PUT", "/api/config", patch),
    onSuccess: () => refresh("settings"),
  });
