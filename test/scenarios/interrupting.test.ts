import { expect, test } from "vitest";
import { LONG, midReply, openRoom, QUESTION, SHORT } from "./support/room.ts";

const WITH_STOP_WORDS =
  "You should stop at the inn, so please stop there and just wait for nightfall. The guards change at midnight, and then the gate is open for an hour.";

function expectCutOff(room, reply = LONG) {
  const stored = room.chats.messages()[1];
  expect(room.window.orders).toContain("stop");
  expect(stored.interrupted).toBe(true);
  expect(reply.startsWith(stored.content)).toBe(true);
  expect(room.window.heard().startsWith(stored.content)).toBe(true);
  expect(stored.content.length).toBeLessThan(reply.length);
}

test("a short sound only ducks the reply", async () => {
  const room = await midReply();
  await room.noise(96);
  await room.settle();

  expect(room.window.orders).toEqual(["duck", "resume"]);
});

test.each([
  ["a cough", (room) => room.noise(400)],
  ["mm-hm", (room) => room.noise(400, "Mm-hm.")],
  ["yeah, okay", (room) => room.say("Yeah, okay.")],
  ["our own echo", (room) => room.say("north of the square.")],
  ["our own echo, misheard", (room) => room.say("black Smith is north of this square")],
  ["a call to teammates", (room) => room.say("Guys, push left!")],
])("%s ducks, pauses and resumes the reply", async (_, happen) => {
  const room = await midReply();
  await happen(room);
  await room.settle();

  expect(room.window.orders).toEqual(["duck", "pause", "resume"]);
  expect(room.window.heard()).toBe(LONG);
  expect(room.history()).toEqual([QUESTION, LONG]);
  expect(room.model.asked).toEqual([QUESTION]);
});

test("the echo of a reply's last words, arriving after its end, is no turn", async () => {
  const room = await midReply();
  await room.until(() => room.window.state.activity === "idle");
  await room.ask("iron ore.");

  expect(room.history()).toEqual([QUESTION, LONG]);
});

test("a quick answer in our question's own words is no echo", async () => {
  const room = await midReply({ reply: "The blacksmith sells two weapons today. The sword or the axe?" });
  await room.until(() => room.window.state.activity === "idle");
  await room.ask("The axe.");

  expect(room.history()).toContain("The axe.");
});

test("a din that never ends does not hold the reply for ever", async () => {
  const room = await midReply();
  await room.noise(20_000);

  expect(room.window.heard()).toBe(LONG);
});

test("a reply does not begin over the player", async () => {
  const room = openRoom({ answer: () => [3_000, SHORT] });
  room.type(QUESTION);
  await room.wait(2_000);
  await room.noise(3_000);
  expect(room.window.heard()).toBe("");

  await room.settle();
  expect(room.window.heard()).toBe(SHORT);
});

test("real words cut the reply off, and the model is told only what was heard", async () => {
  const room = await midReply();
  await room.ask("Which river do you mean?");

  expectCutOff(room);
  expect(room.history().slice(2)).toEqual(["Which river do you mean?", SHORT]);
  expect(room.model.requests.at(-1).messages[1].content).toBe(room.history()[1]);
});

test("yes over our closing question is its answer", async () => {
  const room = await midReply({
    reply: "The blacksmith is north of the square. Shall I mark it on your map?",
  });
  await room.ask("Yes.");

  expect(room.history().slice(2)).toEqual(["Yes.", SHORT]);
});

const STOPS = ["Stop.", "Wait!", "Please stop.", "Just wait.", "Hold on a second."];

test.each(STOPS.flatMap((words) => ["handsfree", "single_command"].map((mode) => [words, mode])))(
  "%j stops a reply that has those words itself, awake or asleep (%s)",
  async (words, handsfree_mode) => {
    const room = await midReply({ reply: WITH_STOP_WORDS, settings: { handsfree_mode } });
    await room.untilHeard("just wait");
    expect(room.window.state.awake).toBe(handsfree_mode === "handsfree");
    await room.ask(words);

    expectCutOff(room, WITH_STOP_WORDS);
    expect(room.history()).toHaveLength(2);
    expect(room.model.asked).toEqual([QUESTION]);
  },
);

test("our own 'stop' coming back does not stop us", async () => {
  const room = await midReply({ reply: WITH_STOP_WORDS });
  await room.ask("should stop at the inn");

  expect(room.history()).toEqual([QUESTION, WITH_STOP_WORDS]);
});

test("a stop mixed with our echo stops the reply, and the echo is no turn", async () => {
  const room = await midReply();
  await room.ask("north of the stop square");

  expectCutOff(room);
  expect(room.history()).toHaveLength(2);
});

test("stop silences playback within half a second, however slow the recogniser", async () => {
  const room = await midReply({ transcriptionMs: 2_000 });
  const startMs = room.clock.now();
  await room.say("Stop.");
  await room.wait(480 - (room.clock.now() - startMs));
  const heard = room.window.heard();
  await room.settle();

  expect(room.window.heard()).toBe(heard);
  expectCutOff(room);
});

test("wait with a question after it stops the reply and asks the question", async () => {
  const room = await midReply();
  await room.ask("Wait, which river?");

  expectCutOff(room);
  expect(room.history().slice(2)).toEqual(["Wait, which river?", SHORT]);
});

test("the Stop button halts generation, synthesis and playback", async () => {
  const room = openRoom({ answer: () => [LONG, 4_000, " One more thing."] });
  room.type(QUESTION);
  await room.untilHeard("north of");
  room.window.tell({ type: "stop" });
  const progress = () => [room.window.heard(), room.window.shown, room.synthesizer.calls.length];
  const atStop = progress();
  await room.wait(20_000);

  expect(progress()).toEqual(atStop);
  expectCutOff(room);
});

test("in half duplex nothing is heard during a reply, and listening returns after it", async () => {
  const room = await midReply({ settings: { half_duplex: true } });
  await room.ask("Stop.");
  expect(room.window.orders).toEqual([]);

  await room.ask("And the inn?");
  expect(room.history()).toEqual([QUESTION, LONG, "And the inn?", SHORT]);
});

test("in half duplex the talk key still cuts in", async () => {
  const room = await midReply({ settings: { half_duplex: true } });
  await room.holdKeyAndSay("And the inn?");
  await room.settle();

  expectCutOff(room);
  expect(room.history().slice(2)).toEqual(["And the inn?", SHORT]);
});

test("an announcement waits for the reply, and one that has expired is dropped", async () => {
  const room = await midReply();
  const { stage } = room.voice.conversation;
  stage.announce({ text: "Nice jump.", kind: "remark", expires_in_seconds: 1 });
  stage.announce({ text: "Time for tea.", kind: "reminder", expires_in_seconds: 60 });
  await room.settle();

  expect(room.window.heard()).toBe(`${LONG} Time for tea.`);
});
