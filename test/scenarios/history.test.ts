import { expect, test } from "vitest";
import { LONG, midReply, openRoom, QUESTION, SHORT } from "./support/room.ts";
import { fakeWindow } from "./support/window.ts";

async function stop(room) {
  room.window.tell({ type: "stop" });
  await room.settle();
}

test("a reply cut off in mid-word is stored to its last whole word", async () => {
  const room = openRoom({ answer: () => LONG });
  room.type(QUESTION);
  await room.untilHeard("Follow the riv");
  await stop(room);

  expect(room.history()).toEqual([QUESTION, "The blacksmith is north of the square. Follow the"]);
});

test.each([
  ["before any text", { answer: () => [5_000, LONG] }],
  ["while its first chunk is being synthesised", { answer: () => LONG, synthesisMs: 5_000 }],
  ["before its first clause is complete", { answer: () => ["The black", 5_000, "smith is north."] }],
  [
    "after its sentence, while the model is still busy",
    { answer: () => ["Go north. ", 5_000], synthesisMs: 5_000 },
  ],
])("a reply stopped %s leaves no message", async (_, options) => {
  const room = openRoom(options);
  room.type(QUESTION);
  await room.wait(1_000);
  await stop(room);

  expect(room.window.heard()).toBe("");
  expect(room.history()).toEqual([QUESTION]);
});

test("a reply stopped in a gap between chunks keeps only the chunks before it", async () => {
  const room = openRoom({ answer: () => ["Go north. Then", 20_000, " turn left."] });
  room.type(QUESTION);
  await room.untilHeard("Go north.");
  await room.wait(500);
  await stop(room);

  expect(room.chats.messages()[1]).toMatchObject({ content: "Go north.", interrupted: true });
});

test("a reply stopped when all of it so far was heard is still marked as cut off", async () => {
  const room = openRoom({ answer: () => ["Go north. ", 20_000, "Then turn left."] });
  room.type(QUESTION);
  await room.untilHeard("Go north.");
  await stop(room);

  expect(room.chats.messages()[1]).toMatchObject({ content: "Go north.", interrupted: true });
});

test("with speech off, history holds what was shown", async () => {
  const room = openRoom({
    answer: () => ["Go north and", 20_000, " turn left."],
    settings: { narrate_enabled: false },
  });
  room.type(QUESTION);
  await room.wait(1_000);
  await stop(room);

  expect(room.window.shown).toBe("Go north and");
  expect(room.history()).toEqual([QUESTION, "Go north and"]);
  expect(room.synthesizer.calls).toEqual([]);
});

test.each([true, false])("dots alone are never a reply (spoken: %s)", async (narrate_enabled) => {
  const answer = (words) => (words === QUESTION ? ["...", 20_000, " well."] : "...");
  const room = openRoom({ answer, settings: { narrate_enabled } });
  room.type(QUESTION);
  await room.wait(1_000);
  await stop(room);
  room.type("Hello?");
  await room.settle();

  expect(room.history()).toEqual([QUESTION, "Hello?"]);
  expect(room.window.problems).toEqual(["empty_reply"]);
});

test("punctuation that opens a real reply is kept", async () => {
  const room = openRoom({ answer: () => ["... ", "**", "Well**, north."] });
  await room.ask(QUESTION);

  expect(room.history()).toEqual([QUESTION, "... **Well**, north."]);
});

test("each chunk is stored as it is heard, so a crash loses little", async () => {
  const room = await midReply();

  expect(room.chats.messages()[1]).toMatchObject({
    content: "The blacksmith is north of the square.",
    interrupted: true,
  });
});

test("a write tool that has started finishes and is recorded, though the reply is stopped", async () => {
  const room = openRoom({ answer: () => ({ call: "mark_map" }), toolMs: 3_000 });
  room.type(QUESTION);
  await room.until(() => room.toolRuns.length === 1);
  await stop(room);

  expect(room.chats.messages()).toMatchObject([{ content: QUESTION, tools: [{ result: "It is marked." }] }]);
});

test("when the last window closes in mid-reply, history ends where the sound did", async () => {
  const room = await midReply();
  await room.untilHeard("Follow the riv");
  room.voice.disconnect(room.window);
  await room.settle();
  expect(room.history()).toEqual([QUESTION, "The blacksmith is north of the square. Follow the"]);

  const next = fakeWindow(room.voice);
  next.tell({ type: "take_audio", if_free: true });
  room.type("And the inn?");
  await room.wait(1_000);
  expect(next.chunks.map(({ text }) => text).join(" ")).toBe(SHORT);
});

test("when the speaking window closes, another one shows the rest", async () => {
  const room = openRoom({ answer: () => [LONG, 5_000, " Good luck."] });
  const other = fakeWindow(room.voice);
  room.type(QUESTION);
  await room.untilHeard("north");
  room.voice.disconnect(room.window);
  await room.settle();

  expect(other.shown).toBe(`${LONG} Good luck.`);
  expect(other.chunks).toEqual([]);
  expect(other.state.audio).toBe("nobody");
  expect(room.history()).toEqual([QUESTION, other.shown]);
});

test("changing chat stops the reply, and the next turn has none of it", async () => {
  const room = await midReply();
  room.voice.conversation.selectChat(null);
  await room.ask("And the inn?");

  expect(room.window.heard()).not.toContain("forge");
  expect(room.model.requests.at(-1).messages).toHaveLength(1);
});
