import { expect, test } from "vitest";
import { Fault } from "../../src/core/fault.ts";
import { LONG, midReply, openRoom, QUESTION, SHORT } from "./support/room.ts";

const broken = new Fault("upstream", "broken", "It broke. Mend it.");
const failingWith = (steps) => (words) => (words === QUESTION ? steps : SHORT);

async function expectNextTurnWorks(room) {
  const problems = room.window.problems;
  await room.ask("Hey Buddy, is the inn open?");
  expect(room.history().slice(-2)).toEqual(["is the inn open?", SHORT]);
  expect(room.window.heard().endsWith(SHORT)).toBe(true);
  expect(room.window.problems).toEqual(problems);
}

test.each([
  ["handsfree", QUESTION],
  ["wake_word", `Nice shot. Hey Buddy, ${QUESTION}`],
])(
  "a dead model is reported and apologised for aloud, and the question is kept (%s)",
  async (mode, words) => {
    const room = openRoom({ answer: failingWith(broken), settings: { handsfree_mode: mode } });
    await room.ask(words);

    expect(room.window.problems).toEqual(["broken"]);
    expect(room.window.heard()).toMatch(/^Sorry/);
    expect(room.history()).toEqual([QUESTION]);
    await expectNextTurnWorks(room);
  },
);

test("a typed question that fails gets no spoken apology", async () => {
  const room = openRoom({ answer: failingWith(broken) });
  room.type(QUESTION);
  await room.settle();

  expect(room.window.problems).toEqual(["broken"]);
  expect(room.window.chunks).toEqual([]);
});

test("an error in mid-stream keeps what had been written", async () => {
  const room = openRoom({ answer: failingWith(["Go north and", broken]) });
  await room.ask(QUESTION);

  expect(room.window.problems).toEqual(["broken"]);
  expect(room.window.heard()).toBe("Go north and");
  expect(room.chats.messages()[1]).toMatchObject({ content: "Go north and", interrupted: true });
  await expectNextTurnWorks(room);
});

test("a failing synthesiser is reported once, and the reply is shown", async () => {
  const room = openRoom({ answer: failingWith(LONG) });
  room.synthesizer.failure = broken;
  await room.ask(QUESTION);

  expect(room.window.problems).toEqual(["broken"]);
  expect([room.window.shown, room.history()[1]]).toEqual([LONG, LONG]);
  room.synthesizer.failure = undefined;
  await expectNextTurnWorks(room);
});

test("a failing recogniser is reported, and the reply that it paused goes on", async () => {
  const room = await midReply();
  room.transcriber.failure = broken;
  await room.ask("Which river?");

  expect(room.window.problems).toEqual(["broken"]);
  expect(room.history()).toEqual([QUESTION, LONG]);
  room.transcriber.failure = undefined;
  await expectNextTurnWorks(room);
});

test("every press of the talk key is told of a failing recogniser", async () => {
  const room = openRoom({ settings: { handsfree_mode: "push_to_talk" } });
  room.transcriber.failure = broken;
  for (let presses = 0; presses < 2; presses++) {
    await room.holdKeyAndSay(QUESTION);
    await room.settle();
  }

  expect(room.window.problems).toEqual(["broken", "broken"]);
});

test("a full disk is reported once, and the reply is still spoken and shown", async () => {
  const room = openRoom({ answer: failingWith(LONG) });
  room.chats.failure = Object.assign(new Error("no space"), { code: "ENOSPC" });
  await room.ask(QUESTION);

  expect(room.window.problems).toEqual(["disk_full"]);
  expect(room.window.heard()).toBe(LONG);
  expect(room.window.all("message").at(-1).message.content).toBe(LONG);
  room.chats.failure = undefined;
  await expectNextTurnWorks(room);
});

test("a window that stops playing is given up on, and the reply is shown", async () => {
  const room = await midReply();
  room.window.frozen = true;
  await room.settle();

  expect(room.window.problems).toEqual(["playback_stalled"]);
  expect(room.history()).toEqual([QUESTION, LONG]);
  room.window.frozen = false;
  await expectNextTurnWorks(room);
});

test("closing in mid-reply stores what was heard before it returns", async () => {
  const room = await midReply();
  await room.untilHeard("Follow the riv");
  await room.voice.close();

  expect(room.history()[1]).toMatch(/Follow the$/);
});
