import { expect, test } from "vitest";
import { LONG, midReply, openRoom, QUESTION, SHORT } from "./support/room.ts";

const inMode = (handsfree_mode, { settings, ...options } = {}) =>
  openRoom({ ...options, settings: { handsfree_mode, ...settings } });
const SECRET = "My password is swordfish.";

test("push to talk hears only while the key is held, through any pause", async () => {
  const room = inMode("push_to_talk");
  await room.ask(SECRET);
  room.window.tell({ type: "talk", pressed: true });
  await room.say("Where is");
  await room.wait(10_000);
  await room.say("the blacksmith?");
  room.window.tell({ type: "talk", pressed: false });
  await room.settle();

  expect(room.history()).toEqual([QUESTION, SHORT]);
  expect(room.leaked()).not.toContain("swordfish");
  expect(room.window.chimes).toEqual(["send"]);
});

test("a press with no speech says so", async () => {
  const room = inMode("push_to_talk");
  room.window.tell({ type: "talk", pressed: true });
  await room.wait(1_000);
  room.window.tell({ type: "talk", pressed: false });
  await room.settle();

  expect(room.window.problems).toEqual(["nothing_heard"]);
});

test("typing mode hears nothing", async () => {
  const room = inMode("typing");
  await room.ask(QUESTION);

  expect(room.window.all("heard")).toEqual([]);
  expect(room.history()).toEqual([]);
});

test("the microphone test shows words and makes no turn", async () => {
  const room = inMode("push_to_talk");
  room.window.tell({ type: "microphone", state: "test" });
  await room.say(QUESTION);
  await room.until(() => room.window.all("heard").length > 0);
  await room.settle();

  expect(room.window.all("heard")).toMatchObject([{ text: QUESTION, outcome: "test" }]);
  expect([room.model.asked, room.chats.writes]).toEqual([[], []]);
});

test.each(["wake_word", "single_command"])(
  "in %s mode, words heard asleep reach only the panel",
  async (mode) => {
    const room = inMode(mode);
    await room.ask(SECRET);
    await room.ask("Quieter.");

    expect(room.window.all("heard")[0]).toMatchObject({ text: SECRET, outcome: "asleep" });
    expect([room.model.asked, room.chats.writes]).toEqual([[], []]);
    expect(room.settings.current.narration_volume).toBe(1);
  },
);

test("the words after the wake phrase are the request, and those before it are never kept", async () => {
  const room = inMode("wake_word");
  await room.ask(`${SECRET} Hey Buddy, ${QUESTION}`);

  expect(room.history()).toEqual([QUESTION, SHORT]);
  expect(room.leaked()).not.toContain("swordfish");
});

test("the wake phrase alone chimes, and the next words are the request", async () => {
  const room = inMode("single_command", { settings: { wake_word_phrase: "Okay Navigator" } });
  await room.ask("Okay, navigator.");
  expect(room.window.chimes).toEqual(["wake"]);

  await room.ask(QUESTION);
  expect(room.history()).toEqual([QUESTION, SHORT]);
});

test("the wake phrase while awake chimes too, and marks the next words as ours", async () => {
  const room = inMode("handsfree");
  await room.ask("Hey Buddy.");
  await room.ask("Cover me!");

  expect(room.window.chimes).toContain("wake");
  expect(room.history()).toEqual(["Cover me!", SHORT]);
});

test("a wake phrase that nothing follows does not claim later talk", async () => {
  const room = inMode("handsfree");
  await room.ask("Hey Buddy.");
  await room.wait(60_000);
  await room.ask("Cover me!");

  expect(room.history()).toEqual([]);
});

test("single command needs the wake phrase for every request", async () => {
  const room = inMode("single_command");
  await room.ask(`Hey Buddy, ${QUESTION}`);
  await room.ask(SECRET);
  await room.ask("Hey Buddy, and the inn?");

  expect(room.history()).toEqual([QUESTION, SHORT, "and the inn?", SHORT]);
});

test("the follow-up window opens when the reply ends, and closes with a chime", async () => {
  const room = await midReply({ settings: { handsfree_mode: "wake_word", follow_up_seconds: 4 } });
  await room.settle();
  await room.ask("And the inn?");
  expect(room.window.chimes).not.toContain("sleep");

  await room.wait(4_000);
  await room.ask(SECRET);
  expect(room.window.chimes.at(-1)).toBe("sleep");
  expect(room.history()).toEqual([QUESTION, LONG, "And the inn?", SHORT]);
});

test("talk to teammates does not keep the follow-up window open", async () => {
  const room = inMode("wake_word");
  await room.ask(`Hey Buddy, ${QUESTION}`);
  for (let calls = 0; calls < 5; calls++) await room.ask("Guys, push left!");

  expect(room.window.state.awake).toBe(false);
});

test.each(["Go to sleep.", "Okay, go to sleep now, thanks.", "That's all for today. Go to sleep."])(
  "%j puts it to sleep, and reaches neither model nor disk",
  async (words) => {
    const room = inMode("handsfree");
    await room.ask(words);
    await room.ask(SECRET);
    expect(room.window.chimes).toEqual(["sleep"]);
    expect([room.model.asked, room.chats.writes]).toEqual([[], []]);

    await room.ask(`Hey Buddy, ${QUESTION}`);
    await room.ask("And the inn?");
    expect(room.history()).toEqual([QUESTION, SHORT, "And the inn?", SHORT]);
  },
);

test("the sleep phrase just after a question is not joined to it", async () => {
  const room = inMode("handsfree", { answer: () => [9_000, SHORT] });
  await room.say(QUESTION);
  await room.untilTaken();
  await room.say("Go to sleep.");
  await room.untilTaken();
  await room.ask(SECRET);

  expect(room.leaked()).not.toMatch(/sleep|swordfish/);
});

test("words after the sleep button are not joined to an unanswered question", async () => {
  const room = inMode("handsfree", { answer: () => [9_000, SHORT] });
  await room.say(QUESTION);
  await room.untilTaken();
  room.window.tell({ type: "set_awake", awake: false });
  await room.ask(SECRET);

  expect(room.history()).toEqual([QUESTION, SHORT]);
  expect(room.leaked()).not.toContain("swordfish");
});

test.each([
  ["talk key", (room) => room.holdKeyAndSay(QUESTION)],
  [
    "wake button",
    (room) => {
      room.window.tell({ type: "set_awake", awake: true });
      return room.say(QUESTION);
    },
  ],
])("the %s, pressed in mid-speech while asleep, takes only the words after it", async (_, wakeAndAsk) => {
  const room = inMode("wake_word");
  await room.say(SECRET);
  await wakeAndAsk(room);
  await room.settle();

  expect(room.history()).toEqual([QUESTION, SHORT]);
  expect(room.leaked()).not.toContain("swordfish");
});

test("with waking by voice off, sleep closes the microphone", async () => {
  const room = inMode("handsfree", { settings: { wake_word_enabled: false } });
  await room.ask("Go to sleep.");

  expect(room.window.all("close_microphone")).toHaveLength(1);
  expect(room.window.state.microphone_open).toBe(false);
});

test("stop listening is confirmed aloud, and then nothing is heard", async () => {
  const room = inMode("handsfree");
  await room.ask("Stop listening.");
  await room.ask(SECRET);

  expect(room.window.heard()).toBe("Okay, I've stopped listening.");
  expect(room.leaked()).not.toContain("swordfish");
});

test("a change of mode takes hold at once", async () => {
  const room = inMode("handsfree");
  await room.settings.update({ handsfree_mode: "wake_word" });
  await room.ask(SECRET);

  expect(room.model.asked).toEqual([]);
});

test("a second press while the first is still being transcribed loses no word", async () => {
  const room = inMode("push_to_talk", { transcriptionMs: 900 });
  await room.holdKeyAndSay(QUESTION);
  await room.holdKeyAndSay("one two three four five six seven eight");
  await room.settle();

  expect(room.history()).toContain(QUESTION);
  expect(room.history()).toContain("one two three four five six seven eight");
});

test("in single command mode, later talk is not joined to a request that a slow model has yet to answer", async () => {
  const room = openRoom({ settings: { handsfree_mode: "single_command" }, answer: () => [4_000, SHORT] });
  await room.say(`Hey Buddy, ${QUESTION}`);
  await room.untilTaken();
  await room.wait(1_500);
  await room.ask("Dave, the door code is swordfish.");

  expect(room.leaked()).not.toContain("swordfish");
  expect(room.history()).toEqual([QUESTION, SHORT]);
});

test("the sleep phrase counts after a comma, which a recogniser may write for a full stop", async () => {
  const room = openRoom();
  await room.ask("That is all for today, go to sleep.");

  expect([room.window.state.awake, room.model.asked, room.history()]).toEqual([false, [], []]);
});

test("a sleep phrase with a pause in it is waited for, and no part of it reaches the model", async () => {
  const room = inMode("handsfree", { settings: { sleep_word_phrase: "Good night, little robot" } });
  await room.say("Good night,");
  await room.wait(900);
  await room.ask("little robot.");

  expect(room.window.chimes).toEqual(["sleep"]);
  expect(room.model.requests).toEqual([]);
});
