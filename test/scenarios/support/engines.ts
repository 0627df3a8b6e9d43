/** Scripted stand-ins for the models and the store. Setting `failure` on one makes its calls throw it. */
import { FRAME_SAMPLES } from "../../../src/protocol/audio-frames.ts";

export const MS_A_LETTER = 50;
const FRAMES_A_WORD = 8;

/** A frame carries its own script: how much it sounds like speech, and the word that ends in it. */
export function scriptedHearing(clock, transcriptionMs) {
  const vocabulary = [""];
  function frame(speech, word) {
    const mic = new Float32Array(FRAME_SAMPLES);
    mic.set([speech, word ? vocabulary.push(word) - 1 : 0]);
    return { mic };
  }
  const sound = (count, word, speech = 0.95) =>
    Array.from({ length: count }, (_, index) => frame(speech, index === count - 1 && word));
  const wordsIn = (samples) =>
    Array.from({ length: samples.length / FRAME_SAMPLES }, (_, at) => samples[at * FRAME_SAMPLES + 1])
      .filter(Boolean)
      .map((place) => vocabulary[place])
      .join(" ");
  const transcriber = {
    failure: undefined,
    async transcribe(samples, signal) {
      await clock.sleep(transcriptionMs, signal);
      if (transcriber.failure) throw transcriber.failure;
      return wordsIn(samples);
    },
  };
  return {
    silence: frame(0),
    sound,
    speech: (text, level) => text.split(" ").flatMap((word) => sound(FRAMES_A_WORD, word, level)),
    transcriber,
    openEar: () => ({
      hear: async (frames) => frames.map(({ mic }) => ({ samples: mic, speech: mic[0] })),
      soundsFinished: async () => undefined,
      close() {},
    }),
    /** A recording's bytes are the words in it, so that a test can read what reached the disk. */
    encode: (samples) => ({ bytes: wordsIn(samples), mediaType: "audio/wav" }),
  };
}

/**
 * `answer(words, round)` gives a step or a list of them: text, a wait in milliseconds, an Error,
 * `{ reasoning }` or `{ call, args }`.
 */
export function scriptedModel(clock, answer, abilities) {
  const model = {
    requests: [],
    /** The player's latest words in each request. */
    asked: [],
    abilities: async () => ({ vision: "yes", tools: true, paid: false, contextTokens: 32_000, ...abilities }),
    async warm() {},
    async *stream(request, signal) {
      const latest = request.messages.findLastIndex(({ role }) => role === "user");
      const words = request.messages[latest].content.split("\n\n").at(-1);
      const round = request.messages.slice(latest).filter(({ role }) => role === "assistant").length + 1;
      model.requests.push(request);
      model.asked.push(words);
      for (const step of [answer(words, round)].flat()) {
        if (step instanceof Error) throw step;
        if (typeof step === "number") await clock.sleep(step, signal);
        else if (step.reasoning) yield { type: "reasoning", text: step.reasoning };
        else if (step.call)
          yield { type: "tool_call", call: { id: "", name: step.call, args: step.args ?? {} } };
        else {
          for (const text of step.match(/\s*\S{1,6}|\s+/g) ?? []) {
            await clock.sleep(20, signal);
            yield { type: "text", text };
          }
        }
      }
    },
  };
  return model;
}

export function fakeSynthesizer(clock, { synthesisMs = 40, languages = ["en"] } = {}) {
  const synthesizer = {
    failure: undefined,
    prepared: [],
    calls: [],
    async prepare(language) {
      synthesizer.prepared.push(language);
      return languages.includes(language);
    },
    async synthesize(text, delivery, signal) {
      synthesizer.calls.push({ text, ...delivery });
      await clock.sleep(synthesisMs, signal);
      if (synthesizer.failure) throw synthesizer.failure;
      // A sample a millisecond, labelled so that the window knows what it is playing.
      return {
        samples: Object.assign(new Float32Array(text.length * MS_A_LETTER), { text }),
        sampleRate: 1_000,
      };
    },
  };
  return synthesizer;
}

export function memoryChatLog() {
  const chats = new Map();
  const log = {
    failure: undefined,
    /** All that was ever written, even if it was later replaced or removed. */
    writes: [],
    messages: () => [...chats.values()].flatMap((chat) => [...chat.values()]),
    recent: async (chatId) => [...(chats.get(chatId)?.values() ?? [])],
    async save(chatId, message, attachments) {
      if (log.failure) throw log.failure;
      log.writes.push({ ...message, ...attachments });
      chats.set(chatId, (chats.get(chatId) ?? new Map()).set(message.id, message));
    },
    remove: async (chatId, messageId) => void chats.get(chatId)?.delete(messageId),
  };
  return log;
}
