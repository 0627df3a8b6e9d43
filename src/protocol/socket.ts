/** The JSON messages of the one WebSocket, `/api/socket`. Its binary messages are in audio-frames.ts. */
import { z } from "zod";
import { Message } from "./chats.ts";
import { EncodedPicture, Id, LIMITS, Problem } from "./common.ts";

const message = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

const Count = z.number().int().nonnegative();

export const ListeningMode = z.enum(["typing", "push_to_talk", "handsfree", "single_command", "wake_word"]);
export type ListeningMode = z.infer<typeof ListeningMode>;

export const ClientMessage = z.discriminatedUnion("type", [
  /** Makes this client the one that hears and speaks. With `if_free`, only when no other is. */
  message("take_audio", { if_free: z.boolean().optional() }),
  /** Frames start or stop. In `test` they feed the meter and `heard`, and never become a turn. */
  message("microphone", { state: z.enum(["closed", "open", "test"]) }),
  /** While on, this client gets `meter`, and `heard` while words are still being said. */
  message("monitor", { on: z.boolean() }),
  message("talk", { pressed: z.boolean() }),
  message("set_awake", { awake: z.boolean() }),
  message("say", { text: z.string().max(LIMITS.messageChars), image: EncodedPicture.optional() }),
  /** A picture for the next spoken turn; null takes it back. */
  message("attach", { image: EncodedPicture.nullable() }),
  /** Null starts a new chat, which is made when its first turn is. */
  message("select_chat", { chat_id: Id.nullable() }),
  message("stop", {}),
  /** Sent when a chunk starts, about every 100 ms while it plays, and when it has finished. */
  message("played", { reply: Count, chunk: Count, ms: z.number().nonnegative(), finished: z.boolean() }),
]);
export type ClientMessage = z.infer<typeof ClientMessage>;

export const Activity = z.enum(["idle", "hearing", "thinking", "speaking"]);
export type Activity = z.infer<typeof Activity>;

export const Chime = z.enum(["wake", "sleep", "send", "search", "memory_saved", "memory_removed", "tool"]);
export type Chime = z.infer<typeof Chime>;

/** What became of some speech. `partial` is still being said. */
export const HeardOutcome = z.enum([
  "partial",
  "turn",
  "command",
  "wake",
  "sleep",
  "asleep",
  "ignored",
  "test",
]);
export type HeardOutcome = z.infer<typeof HeardOutcome>;

/** `duck` lowers the volume; `resume` undoes `duck` and `pause`; after `stop` the reply's frames are stale. */
export const PlaybackAction = z.enum(["duck", "pause", "resume", "stop"]);
export type PlaybackAction = z.infer<typeof PlaybackAction>;

export const Topic = z.enum(["chats", "memory", "settings", "models"]);
export type Topic = z.infer<typeof Topic>;

export const ServerMessage = z.discriminatedUnion("type", [
  /** Sent on connecting and at every change. */
  message("state", {
    activity: Activity,
    /** False while only the wake phrase is listened for. */
    awake: z.boolean(),
    microphone_open: z.boolean(),
    chat_id: Id.nullable(),
    /** Whether the next spoken turn will carry a picture. */
    attached: z.boolean(),
    audio: z.enum(["here", "elsewhere", "nobody"]),
  }),
  /** Asks the client to close its microphone until the player opens it again. */
  message("close_microphone", {}),
  /** A stored message is new or has changed. */
  message("message", { chat_id: Id, message: Message }),
  message("message_removed", { chat_id: Id, message_id: Id }),
  /** More of a reply's text. Until `reply_end` it is shown in place of the stored message of that id. */
  message("reply_text", { reply: Count, message_id: Id, text: z.string() }),
  message("reply_end", { reply: Count, message_id: Id }),
  message("tool", { reply: Count, name: z.string() }),
  message("playback", { reply: Count, action: PlaybackAction }),
  message("heard", { text: z.string(), outcome: HeardOutcome }),
  /** How much the last frame sounded like speech, and the level above which it counts; both 0 to 1. */
  message("meter", { speech: z.number(), threshold: z.number() }),
  message("chime", { name: Chime }),
  message("problem", Problem.shape),
  /** What an HTTP route of this topic returned is now out of date. */
  message("changed", { topic: Topic }),
]);
export type ServerMessage = z.infer<typeof ServerMessage>;
