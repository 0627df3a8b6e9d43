import { randomUUID } from "node:crypto";
import { z } from "zod";
import { encodeWav } from "../../adapters/audio/index.ts";
import { asFault, Fault } from "../../core/fault.ts";
import { defineRoute, type Route, Upload } from "../../core/route.ts";
import { Stopwatch } from "../../core/stopwatch.ts";
import { Id, LIMITS } from "../../protocol/common.ts";
import { AskReply } from "../../protocol/turns.ts";
import { problemOf, SPEECH_OFF } from "../../voice/problem.ts";
import { wordsIn } from "../../voice/recordings.ts";
import { runSingleTurn } from "../../voice/single-turn.ts";
import type { Companion } from "../companion.ts";
import { pictureFrom, recordingName, samplesFrom, wordsFor } from "../uploads.ts";

const speechOff = () =>
  new Fault(
    "unavailable",
    SPEECH_OFF,
    "Speech is off. Turn it on in Settings, or set TTS_PROVIDER to embedded.",
  );

const AskForm = z.object({
  text: z.string().max(LIMITS.messageChars).optional(),
  audio: Upload.optional(),
  image: Upload.optional(),
  speak: z.stringbool().optional(),
  /** Carries on this chat; without it a new one is made. */
  chat_id: Id.optional(),
});

export function askRoutes({ agent, chats, engines, settings, voiceParts, changed }: Companion): Route[] {
  async function ask(form: z.infer<typeof AskForm>, signal: AbortSignal): Promise<AskReply> {
    const stopwatch = new Stopwatch(voiceParts.clock);
    const { audio, image } = form;
    if (form.chat_id) await chats.require(form.chat_id);
    const picture = image && (await pictureFrom(image));
    const samples = audio && (await samplesFrom(audio));
    if (!audio) wordsFor(form.text, picture);

    // Every model is looked for before anything is stored, so that a caller can fetch one and ask again.
    const speak = form.speak === true && voiceParts.canSpeak();
    if (speak && settings.current.tts_provider === "embedded") await engines.models.require("synthesis");
    const transcript =
      audio &&
      samples &&
      (await stopwatch.time("transcription", () =>
        wordsIn(samples, recordingName(audio), voiceParts, signal),
      ));
    const words = wordsFor([form.text?.trim(), transcript].filter(Boolean).join("\n"), picture);
    const chatId = form.chat_id ?? randomUUID();
    const route = agent.route({ words, chatId, turnId: "", overheard: false, lastReply: undefined });
    if (route === "model" && settings.current.llm_provider === "embedded")
      await engines.models.require("language");
    if (speak) engines.synthesizer.warm().catch(() => {});

    const recording = samples && (() => voiceParts.encode(samples));
    const turn = await runSingleTurn(
      voiceParts,
      { chatId, words, picture, recording, stopwatch },
      speak,
      signal,
    );
    changed("chats");
    if (!turn.reply && turn.problems.length > 0) throw asFault(turn.problems[0]);
    const unspoken = form.speak && !speak ? [speechOff()] : [];
    return {
      transcript: transcript ?? null,
      reply: turn.reply,
      spoken: turn.spoken,
      tools: turn.tools.map(({ name, args }) => ({ name, args })),
      timings: stopwatch.read(),
      chat_id: chatId,
      audio: turn.sound ? Buffer.from(encodeWav(turn.sound)).toString("base64") : null,
      problems: [...turn.problems, ...unspoken].map(problemOf),
    };
  }

  return [
    defineRoute({
      method: "post",
      path: "/api/ask",
      summary: "One whole turn, stored as a chat, with its speech if `speak` is true",
      form: AskForm,
      reply: AskReply,
      handle: ({ body, request }) => ask(body, request.signal),
    }),
  ];
}
