import { expect, test } from "vitest";
import { LONG, midReply, openRoom, QUESTION, SHORT } from "./support/room.ts";

const SUBTLE = "Dave, take the left door.";
const judging = (words) => (words.includes("Dave") ? [3_000, { call: "stay_silent" }] : SHORT);

function expectNoTrace({ chats, window }) {
  expect([chats.writes, window.chunks, window.chimes, window.problems]).toEqual([[], [], [], []]);
  expect(window.state).toMatchObject({ activity: "idle", chat_id: null });
}

test("a plain callout gets silence, with no model and no record", async () => {
  const room = openRoom();
  await room.ask("Cover me, I'm reloading!");

  expect(room.model.asked).toEqual([]);
  expectNoTrace(room);
});

test.each([
  ["called", judging],
  ["written as its name alone", () => "stay_silent"],
  ["written in brackets", () => "[stay_silent]"],
  ["meant by an empty reply", () => ""],
  ["meant by three dots", () => "..."],
  ["written as text", () => '<tool_call>{"name": "stay_silent", "arguments": {}}</tool_call>'],
])("stay_silent, %s, leaves no trace", async (_, answer) => {
  const room = openRoom({ answer });
  await room.ask(SUBTLE);

  expect(room.model.asked).toEqual([SUBTLE]);
  expectNoTrace(room);
});

test("talk that goes on before the model has judged it never touches the disk", async () => {
  const room = openRoom({ answer: judging });
  await room.say(SUBTLE);
  await room.untilTaken();
  await room.ask("I will take the right one.");

  expect(room.model.asked.at(-1)).toMatch(/^Dave.*right one/);
  expectNoTrace(room);
});

test("a stored first part is withdrawn when the rest shows that it was for teammates", async () => {
  const room = openRoom({ answer: judging, synthesisMs: 9_000 });
  await room.say("That was a great round.");
  await room.untilTaken();
  await room.wait(100);
  expect(room.history()).toHaveLength(1);
  await room.ask("Well played, Dave.");

  expect(room.history()).toEqual([]);
  expect(room.window.state.chat_id).toBeNull();
});

test("a question whose answer had begun is kept, though talk to a teammate followed it", async () => {
  const room = openRoom({ answer: judging });
  await room.say(QUESTION);
  await room.untilHeard("North");
  await room.ask(SUBTLE);

  expect(room.model.asked.at(-1)).toBe(`${QUESTION} ${SUBTLE}`);
  expect(room.history()).toEqual([QUESTION, expect.stringMatching(/^North/)]);
  expect(JSON.stringify(room.chats.writes)).not.toContain("Dave");
});

test.each([QUESTION, `Hey Buddy, ${QUESTION}`])(
  "a callout while %j awaits its answer is not joined to it",
  async (words) => {
    const room = openRoom({ answer: () => [5_000, SHORT] });
    await room.say(words);
    await room.untilTaken();
    await room.ask("Guys, push left!");

    expect(room.history()).toEqual([QUESTION, SHORT]);
    expect(room.leaked()).not.toContain("push left");
  },
);

test("a callout does not use up the picture that waits for the next question", async () => {
  const room = openRoom();
  room.voice.conversation.attach({ bytes: new Uint8Array(1), mediaType: "image/png" });
  await room.ask("Cover me!");

  expect(room.window.state.attached).toBe(true);
});

test("hear everything answers a callout, and offers the model no way to stay silent", async () => {
  const room = openRoom({ settings: { hear_everything: true } });
  await room.ask("Cover me!");

  expect(room.history()).toEqual(["Cover me!", SHORT]);
  expect(room.model.requests[0].tools.map(({ name }) => name)).not.toContain("stay_silent");
});

test.each([
  ["after the wake phrase", (room) => room.say("Hey Buddy, cover me!")],
  ["with the talk key", (room) => room.holdKeyAndSay("cover me!")],
  ["typed", (room) => room.type("cover me!")],
])("words %s are answered even if the model would stay silent", async (_, address) => {
  const room = openRoom({ answer: (_, round) => (round === 1 ? { call: "stay_silent" } : SHORT) });
  await address(room);
  await room.settle();

  expect(room.history()).toEqual(["cover me!", SHORT]);
});

test('"say that again" gives the whole of an answer that talk to someone else had cut off', async () => {
  const room = await midReply({
    answer: (words) => (words === QUESTION ? LONG : { call: "stay_silent" }),
  });
  await room.ask("Did anyone bring the spare rope today?");
  await room.ask("Say that again.");

  expect(room.history().at(-1)).toBe(LONG);
});
