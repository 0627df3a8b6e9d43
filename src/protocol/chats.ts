import { z } from "zod";
import { Id, LIMITS } from "./common.ts";
import { Timings } from "./timings.ts";

export const ToolUse = z.object({
  name: z.string(),
  args: z.record(z.string(), z.unknown()),
  result: z.string().optional(),
});
export type ToolUse = z.infer<typeof ToolUse>;

/** Unknown keys are kept, so that a client gets back what it saved. */
export const Message = z
  .looseObject({
    id: Id,
    role: z.enum(["user", "assistant", "system"]),
    content: z.string(),
    ts: z.string().nullish(),
    audioId: Id.nullish(),
    imageId: Id.nullish(),
    /** The text read from the picture, when the model was not shown the picture itself. */
    imageText: z.string().optional(),
    /** For a reply, the id of the player's message. */
    replyTo: Id.optional(),
    tools: z.array(ToolUse).optional(),
    timings: Timings.optional(),
    /** The reply was cut off; `content` is the part that the player got. */
    interrupted: z.boolean().optional(),
  })
  .meta({ id: "Message" });
export type Message = z.infer<typeof Message>;

const chatFields = { id: Id, title: z.string(), createdAt: z.number(), titleGenerated: z.boolean() };

export const Chat = z.looseObject({ ...chatFields, messages: z.array(Message) }).meta({ id: "Chat" });
export type Chat = z.infer<typeof Chat>;
export const Chats = z.object({ chats: z.array(Chat) });

export const ChatInput = z.looseObject({
  id: Id.optional(),
  title: z.string().max(LIMITS.titleChars).nullish(),
  createdAt: z.number().optional(),
  titleGenerated: z.boolean().optional(),
  messages: z
    .array(Message.extend({ id: Id.optional() }))
    .max(LIMITS.chatMessages)
    .optional(),
});
export type ChatInput = z.infer<typeof ChatInput>;

export const ChatSummary = z.object({ ...chatFields, updatedAt: z.number(), preview: z.string() });
export type ChatSummary = z.infer<typeof ChatSummary>;
export const ChatSummaries = z.object({ chats: z.array(ChatSummary) });
export type ChatSummaries = z.infer<typeof ChatSummaries>;

export const ChatRename = z.object({ title: z.string().trim().min(1).max(LIMITS.titleChars) });
