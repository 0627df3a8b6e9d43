import { z } from "zod";
import { bareRequest, wordsOf } from "../core/phrases.ts";
import type { Settings } from "../core/settings.ts";
import { defineTool, plainOutcome, type Tool } from "../core/tool.ts";
import type { Message } from "../protocol/chats.ts";
import type { voiceSettings } from "./settings.ts";
import { spokenNumber } from "./spoken-number.ts";
import { isForTeammates } from "./teammates.ts";
import { isOnlyStop } from "./words/interjection.ts";

type VoiceControls = Settings<typeof voiceSettings>;

const VOLUME_STEP = 20;
/** "Quieter" never goes down to nothing, since the player could not then hear that it still works. */
const SOFTEST_PERCENT = 10;
const SPEED_STEP = 0.15;

const plain = (words: string) => wordsOf(bareRequest(words)).join(" ");

const A_BIT = "(?:(?:a (?:little )?(?:bit|little|lot|touch)|much|even|slightly) )?";
const BY_A_BIT = "(?: a (?:little )?(?:bit|little))?";
const comparative = (word: string, others: string) =>
  new RegExp(
    `^(?:(?:speak|talk|be|go|say it) )?${A_BIT}(?:${word})(?: (?:${word}))*${BY_A_BIT}$|^(?:${others})${BY_A_BIT}$`,
  );

const LOUDER = comparative(
  "louder|more loudly",
  "speak up|volume up|turn (?:it|yourself|the volume|your volume) up|turn up (?:the|your) volume|(?:youre )?too quiet",
);
const QUIETER = comparative(
  "quieter|softer|more quietly",
  "volume down|keep it down|not so loud|turn (?:it|yourself|the volume|your volume) down|(?:turn down|lower) (?:the|your) (?:volume|voice)|(?:youre )?too loud",
);
const FASTER = comparative(
  "faster|quicker|more quickly",
  "speed (?:it )?up|youre (?:talking |speaking )too slow(?:ly)?",
);
const SLOWER = comparative(
  "slower|more slowly",
  "slow (?:it )?down|(?:speak|talk) slowly|not so fast|(?:youre (?:talking |speaking )?)?too fast",
);
const EXACT_VOLUME =
  /^(?:(?:set|turn|change|put|lower|raise) )?(?:the |your )?volume (?:down |up )?(?:to |at )?(.+?)(?: percent| per cent)?$/;

const setVolume = (settings: VoiceControls) =>
  defineTool({
    name: "set_volume",
    description: "Change how loud you speak.",
    args: z.object({ percent: z.number().min(0).max(100) }),
    effect: "write",
    aside: true,
    match({ words }) {
      const request = plain(words);
      const now = Math.round(settings.current.narration_volume * 100);
      if (LOUDER.test(request)) return { percent: Math.min(100, now + VOLUME_STEP) };
      if (QUIETER.test(request))
        return { percent: Math.max(Math.min(now, SOFTEST_PERCENT), now - VOLUME_STEP) };
      const percent = spokenNumber(EXACT_VOLUME.exec(request)?.[1] ?? "");
      return percent === undefined ? undefined : { percent };
    },
    askedFor: (_, { words }) => /\b(?:volume|loud|quiet|soft|mute|speak up)/i.test(words),
    async run({ percent }) {
      const volume = Math.round(percent) / 100;
      await settings.update({ narration_volume: volume });
      return {
        ...plainOutcome(`Volume is at ${Math.round(percent)}%.`),
        directive: { type: "volume", volume },
      };
    },
  });

const setSpeed = (settings: VoiceControls) =>
  defineTool({
    name: "set_speed",
    description: "Change how fast you speak.",
    args: z.object({ change: z.enum(["faster", "slower"]) }),
    effect: "write",
    aside: true,
    offered: () => false,
    match: ({ words }) =>
      FASTER.test(plain(words))
        ? { change: "faster" as const }
        : SLOWER.test(plain(words))
          ? { change: "slower" as const }
          : undefined,
    async run({ change }) {
      const before = settings.current.narration_speed;
      const wanted = before + (change === "faster" ? SPEED_STEP : -SPEED_STEP);
      const speed = Math.min(2, Math.max(0.5, Math.round(wanted * 100) / 100));
      await settings.update({ narration_speed: speed });
      return plainOutcome(speed === before ? `I can't go any ${change}.` : `Okay, ${change}.`);
    },
  });

const repeatReply = defineTool({
  name: "repeat_reply",
  description: "Say the last reply again.",
  args: z.object({}),
  effect: "read",
  offered: () => false,
  match: ({ words }) =>
    /^(?:(?:sorry|wait|what) )*(?:(?:can|could) you )?(?:say (?:that|it) (?:again|one more time)|say again|repeat(?: that| it| yourself)?(?: again)?|come again|what did you (?:just )?say|pardon(?: me)?)$/.test(
      plain(words),
    )
      ? {}
      : undefined,
  run: async (_, { lastReply }) => ({
    result: "Repeated.",
    say: lastReply || "I haven't said anything yet.",
  }),
});

/** For a "stop" that comes typed or by script; a spoken one never becomes a turn. */
const stopTalking = defineTool({
  name: "stop_talking",
  description: "Stop the reply.",
  args: z.object({}),
  effect: "read",
  offered: () => false,
  match: ({ words }) => (isOnlyStop(words) ? {} : undefined),
  run: async () => plainOutcome("Okay."),
});

const stopListening = defineTool({
  name: "stop_listening",
  description: "Stop listening to the microphone, when the player says goodbye or asks you to.",
  args: z.object({}),
  effect: "write",
  match: ({ words }) =>
    /^(?:you can )?(?:stop listening(?: to me)?|(?:mute|turn off|close) (?:the |my |your )?(?:mic|microphone))(?: now| for now)?$/.test(
      plain(words),
    )
      ? {}
      : undefined,
  askedFor: (_, { words }) => /\b(?:listen|mic|bye|good ?night|sleep|away)/i.test(words),
  run: async () => ({
    result: "You have stopped listening.",
    say: "Okay, I've stopped listening.",
    directive: { type: "stop_listening" },
  }),
});

const staySilent = (settings: VoiceControls) =>
  defineTool({
    name: "stay_silent",
    description:
      "Call this, and write nothing, when the player is plainly talking to teammates or someone else and not to you.",
    args: z.object({}),
    effect: "read",
    aside: true,
    offered: () => !settings.current.hear_everything,
    match: ({ words, overheard }) => (overheard && isForTeammates(words) ? {} : undefined),
    run: async () => ({ ...plainOutcome(""), directive: { type: "stay_silent" } }),
  });

/** A reply that only confirms a new volume or speed. "Say that again" means the one before it. */
export const isAdjustment = ({ content, tools }: Message): boolean =>
  tools?.some(({ name, result }) => ["set_volume", "set_speed"].includes(name) && result === content) ??
  false;

export const voiceTools = (settings: VoiceControls): Tool[] => [
  setVolume(settings),
  setSpeed(settings),
  repeatReply,
  stopTalking,
  stopListening,
  staySilent(settings),
];
