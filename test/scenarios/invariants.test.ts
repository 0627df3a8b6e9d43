import * as fc from "fast-check";
import { expect, test } from "vitest";
import { wordsOf } from "../../src/core/phrases.ts";
import { LONG, openRoom, QUESTION, SHORT } from "./support/room.ts";

/** Set these to explore further than the usual run does. */
const SEED = Number(process.env.VOICE_SEED ?? 7);
const RUNS = Number(process.env.VOICE_RUNS ?? 100);

const MARK = "Mark the forge.";
const SAID = [
  ...[QUESTION, MARK, MARK, `Hey Buddy, ${MARK}`, "Any secrets?", "Where do I find the, um", "Hey Buddy."],
  ...["Stop.", "Wait!", "Mm-hm.", "north of the square", "Louder.", "Say that again?", "Go to sleep."],
  ...["Cover me!", "Dave, go left."],
];

const scriptWith = (thinkMs) => (words, round) => {
  if (words.includes("Dave") && round === 1) return [thinkMs, { call: "stay_silent" }];
  if (words.includes("Mark")) return round === 1 ? [thinkMs, { call: "mark_map" }] : SHORT;
  return words.includes("secrets") ? ["Just one. ", 2_000, "Look behind the falls."] : [thinkMs, LONG];
};

const ACTS = {
  say: (room, words) => room.say(words),
  type: (room, words) => room.type(words),
  noise: (room, ms) => room.noise(ms),
  key: (room, pressed) => room.window.tell({ type: "talk", pressed }),
  /** The talk key keeps the turn open, so the pause starts a draft however the waits are tuned. */
  async thinkAgain(room, words) {
    ACTS.key(room, true);
    await room.say(MARK);
    await room.wait(1_000);
    await room.say(words);
    ACTS.key(room, false);
  },
  stop: (room) => room.window.tell({ type: "stop" }),
  reopen(room) {
    for (const state of ["closed", "open"]) room.window.tell({ type: "microphone", state });
  },
};
const act = (weight, name, value) => ({ weight, arbitrary: fc.tuple(fc.constant(name), value) });
const anyAct = fc.oneof(
  act(8, "say", fc.constantFrom(...SAID)),
  act(2, "type", fc.constantFrom(QUESTION, MARK, "Any secrets?")),
  act(3, "noise", fc.constantFrom(96, 400, 1_500)),
  act(1, "key", fc.boolean()),
  act(1, "thinkAgain", fc.constantFrom(...SAID)),
  act(2, "stop", fc.constant(null)),
  act(1, "reopen", fc.constant(null)),
);
const anySession = fc.record({
  mode: fc.constantFrom("handsfree", "handsfree", "handsfree", "wake_word", "single_command"),
  thinkMs: fc.constantFrom(0, 200, 1_500),
  toolMs: fc.constantFrom(0, 300),
  synthesisMs: fc.constantFrom(0, 100, 900),
  transcriptionMs: fc.constantFrom(0, 60, 500),
  steps: fc.array(fc.tuple(anyAct, fc.constantFrom(0, 130, 160, 300, 700, 1_300, 2_500, 4_000)), {
    minLength: 3,
    maxLength: 10,
  }),
});

async function play({ mode, thinkMs, steps, ...delays }) {
  const room = openRoom({ ...delays, answer: scriptWith(thinkMs), settings: { handsfree_mode: mode } });
  for (const [[name, value], thenMs] of steps) {
    await ACTS[name](room, value);
    await room.wait(thenMs);
  }
  ACTS.key(room, false);
  await room.settle();
  return room;
}

const ACKNOWLEDGEMENT = /^(?:One moment|Let me look|On it)\./;
const spokenWords = (text) => wordsOf(text.replace("%", " percent").replace(ACKNOWLEDGEMENT, ""));

function expectHistoryIsWhatWasHeard({ window, chats }) {
  // A turn that replaces another takes over its message, so the last reply of each id counts.
  const replies = new Map(window.all("reply_end").map(({ message_id, reply }) => [message_id, reply]));
  const stored = new Map(chats.messages().map((message) => [message.id, message]));
  for (const { id, role, content } of stored.values()) {
    expect(content, "no empty turn").toMatch(/\p{L}/u);
    expect(role === "user" || replies.has(id), "every stored reply has ended").toBe(true);
  }
  for (const [id, reply] of replies) {
    const heard = spokenWords(window.heard(reply));
    const kept = spokenWords(stored.get(id)?.content ?? "");
    expect(kept, "history holds nothing that was not heard").toEqual(heard.slice(0, kept.length));
    // The word that was cut short, and one that ended within a letter of the cut.
    expect(heard.length - kept.length, "history holds all that was heard").toBeLessThanOrEqual(2);
  }
}

test("no tool before commit, no audio after a cancel, history is what was heard, every pause ends", async () => {
  const reached = { tools: 0, cancels: 0, resumes: 0, cutReplies: 0, droppedToolDrafts: 0 };
  const property = fc.asyncProperty(anySession, async (session) => {
    const room = await play(session);
    const { window, toolRuns, chats, model } = room;
    const lastOrders = new Map(window.all("playback").map(({ reply, action }) => [reply, action]));

    expect(
      toolRuns.filter(({ committed }) => !committed),
      "no tool before commit",
    ).toEqual([]);
    expect(window.lateChunks, "no audio after a cancel").toEqual([]);
    expect(
      [...lastOrders.values()].filter((order) => order === "pause" || order === "duck"),
      "every pause ends",
    ).toEqual([]);
    expect(window.problems.filter((code) => code !== "nothing_heard")).toEqual([]);
    expectHistoryIsWhatWasHeard(room);

    const wasStored = (words) => chats.writes.some(({ content }) => content === words);
    reached.tools += toolRuns.length;
    reached.cancels += window.orders.filter((order) => order === "stop").length;
    reached.resumes += window.orders.filter(
      (order, at, all) => order === "resume" && all[at - 1] === "pause",
    ).length;
    reached.cutReplies += chats.messages().filter(({ interrupted }) => interrupted).length;
    reached.droppedToolDrafts += model.asked.filter(
      (words) => words.includes("Mark") && !wasStored(words),
    ).length;
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS });

  for (const [name, count] of Object.entries(reached)) expect(count, name).toBeGreaterThan(0);
});
