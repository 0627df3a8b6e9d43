/** Turns for scripts that keep their own history. No chat is saved, though facts may be learnt from them. */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { captureScreen } from "../../adapters/sight/index.ts";
import type { PastMessage, TurnEvent } from "../../core/agent.ts";
import type { Picture } from "../../core/chat-model.ts";
import { asFault, Fault } from "../../core/fault.ts";
import { defineRoute, type Route, Upload } from "../../core/route.ts";
import { Stopwatch } from "../../core/stopwatch.ts";
import { openingWords } from "../../memory/chats/message-rows.ts";
import { EncodedPicture } from "../../protocol/common.ts";
import { ChatReply, ChatRequest, PastMessages, TitleRequest } from "../../protocol/turns.ts";
import { wordsIn } from "../../voice/recordings.ts";
import type { Companion } from "../companion.ts";
import { pictureFrom, recordingName, samplesFrom, wordsFor } from "../uploads.ts";

const HistoryField = z
  .string()
  .transform((text, context) => {
    try {
      return JSON.parse(text || "[]");
    } catch {
      context.addIssue("expected a JSON array of messages");
    }
  })
  .pipe(PastMessages);

const VoiceForm = z.object({
  audio: Upload,
  history: HistoryField.optional(),
  image: z.union([Upload, EncodedPicture]).optional(),
});

interface Question {
  words: string;
  spoken: boolean;
  picture: Picture | undefined;
  history: PastMessage[];
  stopwatch: Stopwatch;
}

type Frame = Record<string, unknown>;

const EVENT_STREAM = "text/event-stream";

function frameFor(event: TurnEvent): Frame[] {
  if (event.type === "text") return [{ delta: event.text }];
  if (event.type !== "tool_done") return [];
  const { directive, use } = event;
  return [
    { tool_sfx: use.name },
    ...(directive?.type === "volume" ? [{ volume: directive.volume }] : []),
    ...(directive?.type === "stop_listening" ? [{ stop_listening: true }] : []),
  ];
}

export function chatTurnRoutes({ agent, settings, voiceParts }: Companion): Route[] {
  async function typed({ messages, image, include_screenshot }: ChatRequest): Promise<Question> {
    const stopwatch = new Stopwatch(voiceParts.clock);
    const last = messages.at(-1);
    if (last?.role !== "user")
      throw new Fault(
        "input",
        "no_question",
        'The last message is not the player\'s. End with one whose role is "user".',
      );
    const picture = image ? await pictureFrom(image) : include_screenshot ? await captureScreen() : undefined;
    return {
      words: wordsFor(last.content, picture),
      spoken: false,
      picture,
      history: messages.slice(0, -1),
      stopwatch,
    };
  }

  async function spoken(
    { audio, history = [], image }: z.infer<typeof VoiceForm>,
    signal: AbortSignal,
  ): Promise<Question> {
    const stopwatch = new Stopwatch(voiceParts.clock);
    const picture = image ? await pictureFrom(image) : undefined;
    const samples = await samplesFrom(audio);
    const words = await stopwatch.time("transcription", () =>
      wordsIn(samples, recordingName(audio), voiceParts, signal),
    );
    return { words, spoken: true, picture, history, stopwatch };
  }

  /** Yields the stream's frames, and returns what they add up to. */
  async function* answer(question: Question, signal: AbortSignal): AsyncGenerator<Frame, ChatReply> {
    const lastReply = question.history.findLast(({ role }) => role === "assistant")?.content;
    const turn = {
      ...question,
      signal,
      lastReply,
      turnId: randomUUID(),
      chatId: null,
      overheard: false,
      committed: Promise.resolve(),
    };
    let reply = "";
    let stopListening = false;
    for await (const event of agent.respond(turn)) {
      if (event.type === "text") reply += event.text;
      if (event.type === "tool_done") stopListening ||= event.directive?.type === "stop_listening";
      yield* frameFor(event);
    }
    return {
      reply: reply.trim(),
      narration_volume: settings.current.narration_volume,
      stop_listening: stopListening,
      transcript: question.spoken ? question.words : null,
      ...{ youtube_play: null, youtube_control: null, youtube_playlist: null },
      timings: question.stopwatch.read(),
    };
  }

  async function whole(question: Question, signal: AbortSignal): Promise<ChatReply> {
    const frames = answer(question, signal);
    let step = await frames.next();
    while (!step.done) step = await frames.next();
    return step.value;
  }

  function streamed(question: Question, signal: AbortSignal): Response {
    async function* frames(): AsyncGenerator<Frame> {
      try {
        const { narration_volume, stop_listening, transcript } = yield* answer(question, signal);
        yield { done: true, ...(question.spoken && { narration_volume, stop_listening, transcript }) };
      } catch (error) {
        yield { error: asFault(error).message };
      }
    }
    async function* lines() {
      for await (const frame of frames()) yield Buffer.from(`data: ${JSON.stringify(frame)}\n\n`);
    }
    return new Response(ReadableStream.from(lines()), { headers: { "content-type": EVENT_STREAM } });
  }

  return [
    defineRoute({
      method: "post",
      path: "/api/chat",
      summary: "Answer the last of these messages",
      json: ChatRequest,
      reply: ChatReply,
      handle: async ({ body, request }) => whole(await typed(body), request.signal),
    }),
    defineRoute({
      method: "post",
      path: "/api/chat/stream",
      summary: "Answer the last of these messages, as server-sent events",
      json: ChatRequest,
      reply: EVENT_STREAM,
      handle: async ({ body, request }) => streamed(await typed(body), request.signal),
    }),
    defineRoute({
      method: "post",
      path: "/api/chat/voice",
      summary: "Answer a recording",
      form: VoiceForm,
      reply: ChatReply,
      handle: async ({ body, request: { signal } }) => whole(await spoken(body, signal), signal),
    }),
    defineRoute({
      method: "post",
      path: "/api/chat/voice/stream",
      summary: "Answer a recording, as server-sent events",
      form: VoiceForm,
      reply: EVENT_STREAM,
      handle: async ({ body, request: { signal } }) => streamed(await spoken(body, signal), signal),
    }),
    defineRoute({
      method: "post",
      path: "/api/chat/title",
      summary: "Name a chat after its first exchange",
      json: TitleRequest,
      reply: z.object({ title: z.string() }),
      async handle({ body, request }) {
        const exchange: PastMessage[] = [
          { role: "user", content: body.user_message },
          { role: "assistant", content: body.assistant_message },
        ];
        return {
          title: (await agent.title(exchange, null, request.signal)) ?? openingWords(body.user_message),
        };
      },
    }),
  ];
}
