import { z } from "zod";
import { choice, number, text, toggle, type ValuesOf } from "../core/settings.ts";
import { pronunciationProblem } from "./speakable/index.ts";

const whileMode = (...values: string[]) => ({ key: "handsfree_mode", values });
const OPEN_MICROPHONE = whileMode("handsfree", "single_command", "wake_word");

const PHRASE = "expected a phrase of a few words";
const phrase = z
  .string(PHRASE)
  .trim()
  .max(80, PHRASE)
  .regex(/[\p{L}\p{N}]/u, PHRASE);

export const voiceSettings = {
  handsfree_mode: choice(
    "push_to_talk",
    [
      {
        value: "wake_word",
        label: "Wake word",
        help: "Say the wake phrase, then follow up freely. Best when you also talk to teammates.",
      },
      { value: "handsfree", label: "Hands-free", help: "Just talk. It answers whatever seems meant for it." },
      { value: "single_command", label: "Single command", help: "Say the wake phrase before every request." },
      { value: "push_to_talk", label: "Push to talk", help: "It listens only while you hold the button." },
      { value: "typing", label: "Typing only", help: "The microphone stays closed." },
    ],
    {
      group: "listening",
      label: "How you talk",
      help: "In every mode the microphone stays closed until you open it.",
    },
  ),
  mic_sensitivity: number(
    0.5,
    { min: 0, max: 1, step: 0.05, slider: "percent" },
    {
      group: "listening",
      label: "Sensitivity",
      help: "Raise it if soft speech is missed; lower it in a noisy room.",
    },
  ),
  patience: number(
    1,
    { min: 0.5, max: 3, step: 0.1, slider: "times" },
    {
      group: "listening",
      label: "Patience",
      help: "How long it waits in your pauses. Raise it if you get cut off.",
    },
  ),
  wake_word_phrase: text("Hey Buddy", {
    group: "listening",
    label: "Wake phrase",
    help: "Any phrase; three or more syllables work best. What you say after it is the request.",
    schema: phrase,
    shownWhen: OPEN_MICROPHONE,
  }),
  wake_word_enabled: toggle(true, {
    group: "listening",
    label: "Wake by voice",
    help: "After going to sleep, it listens for the wake phrase. Off closes the microphone instead.",
    shownWhen: whileMode("handsfree"),
  }),
  follow_up_seconds: number(
    8,
    { min: 2, max: 60, step: 1, slider: "seconds" },
    {
      group: "listening",
      label: "Follow-up window",
      help: "How long it stays awake after the wake phrase or an answer.",
      shownWhen: whileMode("wake_word", "single_command"),
    },
  ),
  sleep_word_enabled: toggle(true, {
    group: "listening",
    label: "Sleep by voice",
    help: "Saying the sleep phrase on its own puts it to sleep.",
    shownWhen: whileMode("handsfree", "wake_word"),
  }),
  sleep_word_phrase: text("Go to sleep", {
    group: "listening",
    label: "Sleep phrase",
    help: "It never reaches a language model or the disk, and nor does anything heard while asleep.",
    schema: phrase,
    shownWhen: whileMode("handsfree", "wake_word"),
  }),
  hear_everything: toggle(false, {
    group: "listening",
    label: "Hear everything",
    help: "Answers even what sounds meant for teammates.",
    shownWhen: whileMode("handsfree", "wake_word"),
  }),
  half_duplex: toggle(false, {
    group: "listening",
    label: "Do not listen while speaking",
    help: "For speakers so loud that it interrupts itself. You can then stop it only by key or button.",
    shownWhen: OPEN_MICROPHONE,
  }),
  narrate_enabled: toggle(true, {
    group: "voice",
    label: "Speak replies",
    help: "Off shows them as text only.",
  }),
  narration_volume: number(
    1,
    { min: 0, max: 1, step: 0.05, slider: "percent" },
    { group: "voice", label: "Volume", help: 'You can also say "louder" or "quieter".', env: ["TTS_VOLUME"] },
  ),
  narration_speed: number(
    1,
    { min: 0.5, max: 2, step: 0.05, slider: "times" },
    { group: "voice", label: "Speed", help: 'You can also say "faster" or "slower".', env: ["TTS_SPEED"] },
  ),
  pronunciations: text("", {
    group: "voice",
    label: "Pronunciations",
    help: "One a line, as written = spoken.",
    multiline: true,
    placeholder: "Ciri = Siri\nFFXIV = Final Fantasy fourteen",
    schema: z
      .string("expected text")
      .max(20_000, "expected at most 20000 characters")
      .superRefine((list, context) => {
        const problem = pronunciationProblem(list);
        if (problem) context.addIssue(problem);
      }),
  }),
  sfx_enabled: toggle(true, {
    group: "voice",
    label: "Sound cues",
    help: "Short sounds for sending, searching, remembering and other tools.",
  }),
};

export type VoiceSettings = ValuesOf<typeof voiceSettings>;
