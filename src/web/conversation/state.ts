import { create } from "zustand";
import type { ServerMessage } from "../../protocol/socket.ts";
import { send } from "../api/socket.ts";

export type ServerState = Omit<Extract<ServerMessage, { type: "state" }>, "type">;

/** The server's last word on the conversation. */
export const useServerState = create<ServerState>(() => ({
  activity: "idle",
  awake: true,
  microphone_open: false,
  chat_id: null,
  attached: false,
  audio: "nobody",
}));

export function selectChat(chatId: string | null): void {
  if (chatId !== useServerState.getState().chat_id) send({ type: "select_chat", chat_id: chatId });
}
