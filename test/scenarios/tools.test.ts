import { expect, test } from "vitest";
import { z } from "zod";
import { plainOutcome } from "../../src/core/tool.ts";
import { LONG, midReply, openRoom, QUESTION, SHORT } from "./support/room.ts";

const rounds =
  (...replies) =>
  (_, round) =>
    replies[round - 1];
const MARK = { call: "mark_map", args: { place: "forge" } };

test.each([
  ["Louder.", { narration_volume: 0.7 }],
  ["Quieter, please.", { narration_volume: 0.3 }],
  ["Faster!", { narration_speed: 1.15 }],
  ["Could you speak a bit slower, please?", { narration_speed: 0.85 }],
])("%j needs no model, and lets a reply go on", async (words, changed) => {
  const room = await midReply({ settings: { narration_volume: 0.5 } });
  await room.ask(words);

  expect(room.settings.current).toMatchObject(changed);
  expect(room.window.heard()).toBe(LONG);
  expect(room.history()).toEqual([QUESTION, LONG]);
  expect(room.model.asked).toEqual([QUESTION]);
});

test("slower, said into silence, is confirmed at the new speed", async () => {
  const room = openRoom();
  await room.ask("Slower.");

  expect(room.window.heard()).toBe("Okay, slower.");
  expect(room.synthesizer.calls[0].speed).toBe(0.85);
  expect(room.model.asked).toEqual([]);
});

test("say that again repeats all of a reply that was cut off, with no model", async () => {
  const room = await midReply();
  await room.ask("Say that again?");

  expect(room.window.heard().endsWith(` ${LONG}`)).toBe(true);
  expect(room.model.asked).toEqual([QUESTION]);
});

test("say that again after louder repeats the answer, not the volume", async () => {
  const room = openRoom({ settings: { narration_volume: 0.5 } });
  for (const words of [QUESTION, "Louder.", "Say that again."]) await room.ask(words);

  expect(room.history().slice(3)).toEqual(["Volume is at 70%.", "Say that again.", SHORT]);
});

test("a slow tool is acknowledged aloud, and the acknowledgement is not stored", async () => {
  const room = openRoom({ answer: rounds(MARK, "Done."), toolMs: 5_000 });
  await room.say(QUESTION);
  await room.until(() => room.toolRuns.length === 1);
  await room.wait(3_000);
  expect(room.window.heard()).toMatch(/^[\w ]+\.$/);

  await room.settle();
  expect(room.window.shown).toBe("Done.");
  expect(room.history()).toEqual([QUESTION, "Done."]);
});

test("a quick tool gets its cue and no acknowledgement", async () => {
  const room = openRoom({ answer: rounds(MARK, "Done.") });
  await room.ask(QUESTION);

  expect(room.window.heard()).toBe("Done.");
  expect(room.window.chimes).toEqual(["tool"]);
});

const BEFORE_CALL = "That is a very good question. The forge is north. Let me mark it for you.";

test.each([
  ["runs", [BEFORE_CALL, MARK], 30_000],
  ["is being generated", [BEFORE_CALL, 30_000, MARK], 0],
  ["is being written as text", [`${BEFORE_CALL} <tool_call>{"name":`, 30_000, '"mark_map"}</tool_call>'], 0],
])("a finished sentence is spoken while the tool call %s", async (_, first, toolMs) => {
  const room = openRoom({ answer: rounds(first, "Done."), toolMs });
  room.type(QUESTION);
  await room.wait(10_000);
  expect(room.window.heard()).toBe(BEFORE_CALL);

  await room.settle();
  expect(room.window.heard()).toBe(`${BEFORE_CALL} Done.`);
});

test("a model that falls silent after its tool still leaves the player with the outcome", async () => {
  const room = openRoom({ answer: rounds(["Let me see.", MARK], "") });
  await room.ask(QUESTION);

  expect(room.window.heard()).toBe("Let me see. It is marked.");
});

test.each([
  '<tool_call>{"name": "mark_map", "arguments": {"place": "forge"}}</tool_call>',
  '{"name": "mark_map", "parameters": {"place": "forge"}}',
  'mark_map(place="forge")',
])("the written call %s is run, and never spoken, shown or stored as the reply", async (written) => {
  const room = openRoom({ answer: rounds(written, "Done.") });
  await room.ask(QUESTION);

  expect(room.toolRuns).toMatchObject([{ args: { place: "forge" } }]);
  expect([room.window.heard(), room.window.shown, room.history()[1]]).toEqual(["Done.", "Done.", "Done."]);
});

test("a model that calls tools for ever is stopped, and a repeated call runs once", async () => {
  const room = openRoom({ answer: () => MARK });
  await room.ask(QUESTION);

  expect(room.toolRuns).toHaveLength(1);
  expect(room.window.heard()).toBe("It is marked.");
  const ids = room.model.requests.at(-1).messages.flatMap(({ callId }) => callId ?? []);
  expect(new Set(ids).size).toBe(ids.length);
});

test.each([
  ["Yes.", 1],
  ["No, thanks.", 0],
])("a deletion that was not asked for waits for the answer: %j", async (words, times) => {
  let erased = 0;
  const erase = {
    name: "erase_map",
    description: "Erase the map.",
    args: z.object({}),
    effect: "delete",
    askedFor: () => false,
    question: async () => "Shall I erase the map?",
    run: async () => plainOutcome(`Erased ${++erased} map.`),
  };
  const room = openRoom({ answer: () => ({ call: "erase_map" }), tools: [erase] });
  await room.ask(QUESTION);
  expect([room.window.heard(), erased]).toEqual(["Shall I erase the map?", 0]);

  await room.ask(words);
  expect(erased).toBe(times);
  expect(room.model.asked).toEqual([QUESTION]);
});

test("going on after a tool has run does not ask for it again", async () => {
  const marking = (words, round) =>
    words.startsWith("Mark") && round === 1 ? { call: "mark_map" } : [500, "Done."];
  const room = openRoom({ answer: marking });
  await room.say("Mark the cave on my map.");
  await room.untilTaken();
  await room.wait(300);
  await room.ask("I will go there later.");

  expect(room.toolRuns).toHaveLength(1);
});
