/** One whole turn over HTTP. */
import { z } from "zod";
import { ToolUse } from "./chats.ts";
import { EncodedPicture, Id, LIMITS, Problem } from "./common.ts";
import { Timings } from "./timings.ts";

export const PastMessages = z
  .array(
    z.object({ role: z.enum(["user", "assistant", "system"]), content: z.string().max(LIMITS.messageChars) }),
  )
  .max(LIMITS.chatMessages);

export const ChatRequest = z.object({
  /** The history, ending with the player's new message. */
  messages: PastMessages.min(1),
  image: EncodedPicture.nullish(),
  include_screenshot: z.boolean().nullish(),
});
export type ChatRequest = z.infer<typeof ChatRequest>;

export const ChatReply = z.object({
  reply: z.string(),
  narration_volume: z.number(),
  stop_listening: z.boolean(),
  transcript: z.string().nullable(),
  youtube_play: z.null(),
  youtube_control: z.null(),
  youtube_playlist: z.null(),
  timings: Timings,
});
export type ChatReply = z.infer<typeof ChatReply>;

export const TitleRequest = z.object({
  user_message: z.string().max(LIMITS.messageChars),
  assistant_message: z.string().max(LIMITS.messageChars),
});

export const AskReply = z.object({
  transcript: z.string().nullable(),
  reply: z.string(),
  spoken: z.array(z.string()),
  tools: z.array(ToolUse.pick({ name: true, args: true })),
  timings: Timings,
  chat_id: Id,
  /** A WAV file in base64, when speech was asked for and there was any. */
  audio: z.string().nullable(),
  /** What went wrong after the turn had begun. A notice did not spoil it. */
  problems: z.array(Problem),
});
export type AskReply = z.infer<typeof AskReply>;
