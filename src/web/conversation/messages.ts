import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { create } from "zustand";
import type { Chat } from "../../protocol/chats.ts";
import { getJson, path } from "../api/http.ts";
import { queryClient } from "../api/queries.ts";
import { applyChanges, applyStreams, type MessageChange, type Streams } from "./merge-messages.ts";

interface LiveMessages {
  /** Numbered, so that a fetched chat is overlaid only with what arrived after it was asked for. */
  changes: (MessageChange & { sequence: number })[];
  streams: Streams;
  /** The tools called so far by the reply under way. */
  tools: string[];
}

export const useLiveMessages = create<LiveMessages>(() => ({ changes: [], streams: {}, tools: [] }));

let sequence = 0;

export function recordChange(change: MessageChange): void {
  const numbered = { ...change, sequence: ++sequence };
  useLiveMessages.setState(({ changes }) => ({ changes: [...changes, numbered] }));
}

export const appendReplyText = (messageId: string, text: string) =>
  useLiveMessages.setState(({ streams }) => ({
    streams: { ...streams, [messageId]: (streams[messageId] ?? "") + text },
  }));

export const recordTool = (name: string) =>
  useLiveMessages.setState(({ tools }) => ({ tools: [...tools, name] }));

export const endReply = (messageId: string) =>
  useLiveMessages.setState(({ streams: { [messageId]: _ended, ...streams } }) => ({ streams, tools: [] }));

export const dropReplies = () => useLiveMessages.setState({ streams: {}, tools: [] });

export function leaveChat(chatId: string): void {
  dropReplies();
  queryClient.removeQueries({ queryKey: ["chat", chatId] });
  useLiveMessages.setState(({ changes }) => ({ changes: changes.filter((each) => each.chatId !== chatId) }));
}

export function useChatMessages(chatId: string | null) {
  const query = useQuery({
    queryKey: ["chat", chatId],
    enabled: chatId !== null,
    queryFn: async () => ({ asOf: sequence, chat: await getJson<Chat>(path`/api/chats/${chatId ?? ""}`) }),
  });
  const { changes, streams } = useLiveMessages();
  const settled = useMemo(() => {
    const asOf = query.data?.asOf ?? 0;
    const newer = changes.filter((change) => change.chatId === chatId && change.sequence > asOf);
    return applyChanges(query.data?.chat.messages ?? [], newer);
  }, [query.data, changes, chatId]);
  return { query, messages: useMemo(() => applyStreams(settled, streams), [settled, streams]) };
}
