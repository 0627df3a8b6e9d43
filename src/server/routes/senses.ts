/** Hearing, reading and speaking on their own, with no language model. */
import { z } from "zod";
import { encodeWav } from "../../adapters/audio/index.ts";
import { captureScreen } from "../../adapters/sight/index.ts";
import { Fault } from "../../core/fault.ts";
import { defineRoute, OK, type Route, Upload } from "../../core/route.ts";
import { Ok } from "../../protocol/common.ts";
import { ScreenText } from "../../protocol/screen.ts";
import { Announcement, ListenResult, SpeechRequest, Voices } from "../../protocol/speech.ts";
import { readAloud } from "../../voice/read-aloud.ts";
import { listenTo } from "../../voice/recordings.ts";
import type { Companion } from "../companion.ts";
import { pictureFrom, samplesFrom } from "../uploads.ts";

export const senseRoutes = ({ engines, voice, voiceParts }: Companion): Route[] => [
  defineRoute({
    method: "post",
    path: "/api/listen",
    summary: "Run a recording through the microphone's path",
    form: z.object({ audio: Upload }),
    reply: ListenResult,
    handle: async ({ body, request }) => listenTo(await samplesFrom(body.audio), voiceParts, request.signal),
  }),
  defineRoute({
    method: "post",
    path: "/api/read-screen",
    summary: "Read the text of a picture or, with none, of the screen",
    form: z.object({ image: Upload.optional() }),
    reply: ScreenText,
    handle: async ({ body, request }) =>
      engines.reader.read(await (body.image ? pictureFrom(body.image) : captureScreen()), request.signal),
  }),
  defineRoute({
    method: "post",
    path: "/api/tts",
    summary: "Speak some text into a WAV file",
    json: SpeechRequest,
    reply: "audio/wav",
    async handle({ body, request }) {
      const sound = await readAloud(body, voiceParts, request.signal);
      return new Response(encodeWav(sound), { headers: { "content-type": "audio/wav" } });
    },
  }),
  defineRoute({
    method: "get",
    path: "/api/voices",
    summary: "List the speech provider's voices",
    reply: Voices,
    handle: async () => ({
      voices: await engines.synthesizer.voices(),
      setting: engines.synthesizer.voiceSetting(),
    }),
  }),
  defineRoute({
    method: "post",
    path: "/api/say",
    summary: "Have some text spoken in the app as soon as nobody else is talking",
    json: Announcement,
    reply: Ok,
    handle({ body }) {
      if (!voice.audible)
        throw new Fault(
          "unavailable",
          "no_speaker",
          "Nothing can play it. Open Tagalong's window, with spoken replies on.",
        );
      if (voice.conversation.stage.announce(body)) return OK;
      throw new Fault(
        "unavailable",
        "too_many_waiting",
        "Too much is already waiting to be said. Try again later.",
      );
    },
  }),
];
