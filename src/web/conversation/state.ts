import { create } from "zustand";
import type { ServerMessage } from "../../protocol/socket.ts";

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
