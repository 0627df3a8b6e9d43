import { z } from "zod";
import { defineRoute, OK, type Route } from "../../core/route.ts";
import { Chat, ChatInput, ChatRename, ChatSummaries, Chats as ChatsReply } from "../../protocol/chats.ts";
import { ById, Ok } from "../../protocol/common.ts";
import type { Chats } from "./chats.ts";

/** `beforeDelete` lets a reply that is still being written into the chat end first. */
export const chatRoutes = (chats: Chats, beforeDelete: (chatId: string) => Promise<void>): Route[] => [
  defineRoute({
    method: "get",
    path: "/api/chats",
    summary: "List every chat with its messages, newest first",
    reply: ChatsReply,
    handle: async () => ({ chats: await chats.all() }),
  }),
  defineRoute({
    method: "get",
    path: "/api/chat-summaries",
    summary: "List or search chats without their messages, last used first",
    query: z.object({ q: z.string().max(500).optional() }),
    reply: ChatSummaries,
    handle: async ({ query }) => ({ chats: await chats.summaries(query.q) }),
  }),
  defineRoute({
    method: "get",
    path: "/api/chats/{id}",
    summary: "Read a chat",
    params: ById,
    reply: Chat,
    handle: ({ params }) => chats.get(params.id),
  }),
  defineRoute({
    method: "put",
    path: "/api/chats/{id}",
    summary: "Save a chat; fields that are left out are kept",
    params: ById,
    json: ChatInput,
    reply: Chat.extend(Ok.shape),
    async handle({ params, body: { ok: _, ...chat } }) {
      await chats.put(params.id, chat);
      return { ...(await chats.get(params.id)), ...OK };
    },
  }),
  defineRoute({
    method: "patch",
    path: "/api/chats/{id}",
    summary: "Rename a chat",
    params: ById,
    json: ChatRename,
    reply: Ok,
    handle: ({ params, body }) => chats.rename(params.id, body.title).then(() => OK),
  }),
  defineRoute({
    method: "delete",
    path: "/api/chats/{id}",
    summary: "Delete a chat with its recordings and pictures",
    params: ById,
    reply: Ok,
    async handle({ params }) {
      await beforeDelete(params.id);
      await chats.remove(params.id);
      return OK;
    },
  }),
];
