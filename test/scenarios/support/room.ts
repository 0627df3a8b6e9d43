import { z } from "zod";
import { createAgent } from "../../../src/agent/agent.ts";
import { createScheduler } from "../../../src/agent/scheduler.ts";
import { agentSettings } from "../../../src/agent/settings.ts";
import { plainOutcome } from "../../../src/core/tool.ts";
import { FRAME_MS } from "../../../src/protocol/audio-frames.ts";
import { LiveVoice } from "../../../src/voice/live-voice.ts";
import { voiceSettings } from "../../../src/voice/settings.ts";
import { voiceTools } from "../../../src/voice/tools.ts";
import { manualClock } from "../../fakes/manual-clock.ts";
import { fakeSettings } from "../../fakes/settings.ts";
import { fakeSynthesizer, memoryChatLog, scriptedHearing, scriptedModel } from "./engines.ts";
import { fakeWindow } from "./window.ts";

export const QUESTION = "Where is the blacksmith?";
export const SHORT = "North of the square.";
export const LONG =
  "The blacksmith is north of the square. Follow the river past the old mill. His forge has a red roof and a tall chimney. Bring plenty of iron ore.";

const LONGEST_WAIT_MS = 120_000;

/**
 * A player, one window with its microphone open, and the real voice loop and agent between them.
 * `settings` start from hands-free. The model also has a `mark_map` tool that takes `toolMs`.
 */
export function openRoom({ answer = () => SHORT, toolMs = 0, transcriptionMs = 0, ...options } = {}) {
  const clock = manualClock();
  const settings = fakeSettings(
    { ...voiceSettings, ...agentSettings },
    { handsfree_mode: "handsfree", ...options.settings },
  );
  const hearing = scriptedHearing(clock, transcriptionMs);
  const model = scriptedModel(clock, answer, options.abilities);
  const synthesizer = fakeSynthesizer(clock, options);
  const chats = memoryChatLog();
  const toolRuns = [];
  const markMap = {
    name: "mark_map",
    description: "Mark a place on the map.",
    args: z.object({ place: z.string().optional() }),
    effect: "write",
    async run(args, { words }) {
      toolRuns.push({ args, words, committed: voice.conversation.turn?.input.words === words });
      await clock.sleep(toolMs);
      return plainOutcome("It is marked.");
    },
  };
  const agent = createAgent({
    ...{ model, settings, clock, contexts: [], eyes: options.eyes },
    tools: [...voiceTools(settings), markMap, ...(options.tools ?? [])],
    scheduler: createScheduler(clock, () => {}),
  });
  const voice = new LiveVoice({
    ...{ agent, chats, synthesizer, clock, ...hearing },
    settings: () => settings.current,
    canSpeak: () => true,
    settled() {},
  });
  settings.onChange((keys) => voice.settingsChanged(keys));
  const window = fakeWindow(voice);
  window.tell({ type: "take_audio" });
  window.tell({ type: "microphone", state: "open" });

  /** One frame's time passes. With null, the microphone sends nothing. */
  async function tick(frame = hearing.silence) {
    if (frame) voice.hear(window, frame);
    window.tick(FRAME_MS);
    await clock.advance(FRAME_MS);
  }
  async function feed(frames) {
    for (const frame of frames) await tick(frame);
  }
  const room = {
    ...{ clock, settings, model, synthesizer, chats, toolRuns, voice, window },
    transcriber: hearing.transcriber,
    /** Returns with the last sound of the last word. */
    say: (text, level) => feed(hearing.speech(text, level)),
    /** A sound with no words in it, unless the recogniser is to imagine some. */
    noise: (ms, imagined) => feed(hearing.sound(Math.round(ms / FRAME_MS), imagined)),
    wait: (ms, frame) => feed(Array(Math.ceil(ms / FRAME_MS)).fill(frame)),
    async until(condition, frame) {
      for (const startMs = clock.now(); !condition(); await tick(frame)) {
        if (clock.now() - startMs > LONGEST_WAIT_MS) throw new Error(`Never happened: ${condition}`);
      }
    },
    untilHeard: (text) => room.until(() => window.heard().includes(text)),
    /** Waits until the player's speech has been acted on. */
    untilTaken: () => room.until(() => voice.conversation.activity !== "hearing"),
    /** Waits until nobody is speaking, and then for long enough that new speech is a new turn. */
    async settle() {
      do {
        await room.until(() => voice.conversation.activity === "idle");
        await room.wait(1_500);
      } while (voice.conversation.activity !== "idle");
    },
    async ask(text) {
      await room.say(text);
      await room.settle();
    },
    async holdKeyAndSay(text) {
      window.tell({ type: "talk", pressed: true });
      await room.say(text);
      window.tell({ type: "talk", pressed: false });
    },
    type: (text) => voice.conversation.type(text),
    history: () => chats.messages().map(({ content }) => content),
    /** All that reached the language model or the disk, as one text. */
    leaked: () => JSON.stringify([model.requests.map(({ messages }) => messages), chats.writes]),
  };
  return room;
}

/** A room in which the answer to a spoken question has been playing for a few seconds. */
export async function midReply({ reply = LONG, ...options } = {}) {
  const room = openRoom({ answer: (words) => (words === QUESTION ? reply : SHORT), ...options });
  const needsWaking = ["wake_word", "single_command"].includes(room.settings.current.handsfree_mode);
  await room.say(needsWaking ? `Hey Buddy, ${QUESTION}` : QUESTION);
  await room.untilHeard(reply.slice(0, 45));
  return room;
}
