import { expect, test } from "vitest";
import { LONG, openRoom, QUESTION, SHORT } from "./support/room.ts";

const marksThenAnswers = (_, round) => (round === 1 ? ["Sure thing.", { call: "mark_map" }] : "Done.");

/** With the talk key down the turn cannot end, so a pause in it starts a draft and no more. */
async function drafting(options) {
  const room = openRoom({ answer: marksThenAnswers, ...options });
  room.window.tell({ type: "talk", pressed: true });
  await room.say(QUESTION);
  await room.wait(3_000);
  return room;
}

test("a spoken question is answered aloud, and stored with its recording and timings", async () => {
  const room = openRoom();
  await room.ask(QUESTION);

  expect(room.window.heard()).toBe(SHORT);
  expect(room.history()).toEqual([QUESTION, SHORT]);
  expect(room.chats.writes[0].recording.bytes).toBe(QUESTION);
  const { timings, interrupted } = room.chats.messages()[1];
  expect(interrupted).toBeUndefined();
  expect(timings.stages.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["end_of_turn", "transcription", "first_token", "synthesis", "playback"]),
  );
  const activities = new Set(room.window.all("state").map(({ activity }) => activity));
  expect([...activities]).toEqual(["idle", "hearing", "thinking", "speaking"]);
});

test("speech starts while the reply is still being written", async () => {
  const room = openRoom({ answer: () => ["Head north, past the mill. Then", 20_000, " turn left."] });
  await room.say(QUESTION);
  await room.untilHeard("past the mill.");

  expect(room.window.shown).not.toContain("left");
});

test("a draft is not played, shown or stored, and runs no tool until the commit", async () => {
  const room = await drafting();

  expect(room.model.asked).toEqual([QUESTION]);
  expect([room.toolRuns, room.chats.writes, room.window.chunks, room.window.chimes]).toEqual([
    [],
    [],
    [],
    [],
  ]);
  expect(room.window.shown).toBe("");

  room.window.tell({ type: "talk", pressed: false });
  await room.settle();
  expect(room.toolRuns).toHaveLength(1);
  expect(room.window.heard()).toBe("Sure thing. Done.");
  // Its two rounds: the draft was kept, not asked for again.
  expect(room.model.asked).toHaveLength(2);
});

test("a tool in a discarded draft never runs", async () => {
  const room = await drafting({ answer: (words) => (words === QUESTION ? { call: "mark_map" } : SHORT) });
  await room.say("I mean the armourer.");
  room.window.tell({ type: "talk", pressed: false });
  await room.settle();

  expect(room.model.asked[0]).toBe(QUESTION);
  expect(room.toolRuns).toEqual([]);
  expect(room.history()).toEqual([`${QUESTION} I mean the armourer.`, SHORT]);
});

test("a draft is dropped with the microphone", async () => {
  const room = await drafting();
  room.window.tell({ type: "microphone", state: "closed" });
  await room.settle();

  expect([room.toolRuns, room.chats.writes, room.window.chunks]).toEqual([[], [], []]);
});

test("a draft is not spoken if speech was switched off before its commit", async () => {
  const room = await drafting({ answer: () => SHORT });
  await room.settings.update({ narrate_enabled: false });
  room.window.tell({ type: "talk", pressed: false });
  await room.settle();

  expect(room.window.chunks).toEqual([]);
  expect(room.history()).toEqual([QUESTION, SHORT]);
});

test.each([
  [false, []],
  [true, [QUESTION]],
])("a paid model drafts only by choice (%s)", async (draft_on_paid_models, asked) => {
  const room = await drafting({ abilities: { paid: true }, settings: { draft_on_paid_models } });

  expect(room.model.asked).toEqual(asked);
});

test.each([
  ["before the reply has begun", [5_000, LONG], () => true],
  ["over the reply's first word", LONG, (room) => room.window.heard() !== ""],
])("going on just after a commit, %s, makes one turn", async (_, first, ready) => {
  const room = openRoom({ answer: (words) => (words === QUESTION ? first : SHORT) });
  await room.say(QUESTION);
  await room.untilTaken();
  await room.until(() => ready(room));
  await room.ask("The one who sells shields.");

  const whole = `${QUESTION} The one who sells shields.`;
  expect(room.history()).toEqual([whole, SHORT]);
  expect(room.chats.writes.findLast(({ recording }) => recording).recording.bytes).toBe(whole);
  expect(room.model.requests.at(-1).messages).toHaveLength(1);
});

test("a question asked after the answer is a turn of its own", async () => {
  const room = openRoom();
  await room.ask(QUESTION);
  await room.ask("And the inn?");

  expect(room.history()).toEqual([QUESTION, SHORT, "And the inn?", SHORT]);
});

test("words are transcribed while they are being said, for a window that shows them", async () => {
  const room = openRoom();
  room.window.tell({ type: "monitor", on: true });
  await room.say("Where can I buy a better sword for my knight?");

  expect(room.window.all("heard").at(-1)).toMatchObject({
    outcome: "partial",
    text: expect.stringMatching(/^Where can I/),
  });
  expect(room.window.all("meter").at(-1).speech).toBeCloseTo(0.95);
});

test.each([
  ["silence", (room) => room.wait(10_000)],
  ["a bang", (room) => room.noise(600)],
  ["a sound that is written as a label", (room) => room.noise(900, "[MUSIC]")],
  ["a sound that is written as dots", (room) => room.noise(900, "...")],
  ["a hum", (room) => room.say("Hmm.")],
  ["a click that is written as thanks", (room) => room.noise(96, "Thank you.")],
  ["a rumble that is written as a video's last words", (room) => room.noise(900, "Thanks for watching!")],
])("%s never becomes a turn", async (_, happen) => {
  const room = openRoom();
  await happen(room);
  await room.settle();

  expect([room.model.asked, room.chats.writes]).toEqual([[], []]);
});

test.each(["Thank you.", "No."])("a real %j is a turn", async (words) => {
  const room = openRoom();
  await room.ask(words);

  expect(room.history()).toEqual([words, SHORT]);
});

test.each([
  [0, []],
  [1, [QUESTION, SHORT]],
])("soft speech counts only at a high sensitivity (%d)", async (mic_sensitivity, history) => {
  const room = openRoom({ settings: { mic_sensitivity } });
  await room.say(QUESTION, 0.5);
  await room.settle();

  expect(room.history()).toEqual(history);
});

test("more patience waits longer for the same words", async () => {
  async function endsAt(patience) {
    const room = openRoom({ settings: { patience } });
    await room.say(QUESTION);
    await room.untilTaken();
    return room.clock.now();
  }

  expect(await endsAt(3)).toBeGreaterThan(await endsAt(1));
});

test("what was said before the microphone was unplugged is still answered", async () => {
  const room = openRoom();
  await room.say(QUESTION);
  await room.until(() => room.window.heard() === SHORT, null);

  expect(room.model.asked).toEqual([QUESTION]);
});

test("while the draft has nothing to say yet, the turn stays open through a hesitation", async () => {
  const room = openRoom({ answer: () => [800, SHORT] });
  await room.say("Where is the key?");
  await room.wait(600);
  await room.ask("I mean the red one.");

  expect(room.window.all("heard").map(({ text }) => text)).toEqual(["Where is the key? I mean the red one."]);
});

test("a slow model does not keep a finished turn open for long, and a quick one not at all", async () => {
  async function waitedMs(modelMs) {
    const room = openRoom({ answer: () => [modelMs, "North, then left."] });
    await room.say(QUESTION);
    const saidAtMs = room.clock.now();
    await room.untilTaken();
    return room.clock.now() - saidAtMs;
  }
  expect(await waitedMs(0)).toBeLessThan(300);
  expect(await waitedMs(20_000)).toBeLessThan(800);
});
