import { expect, test } from "vitest";
import { eventually, FIXTURES, openApp } from "./support/window.ts";

const EARS = "moonshine-base";
const VOICE = "piper-ljspeech";
const LONG_REPLY = "The road winds north past the old mill and over the river to the keep. ".repeat(30);

test("recorded speech gets audible speech back, through real detection, transcription, model and synthesis", {
  timeout: 400_000,
}, async (context) => {
  const app = await openApp(context, {
    models: [EARS, VOICE, "smollm2-135m"],
    speech: "question.wav",
    settings: {
      handsfree_mode: "handsfree",
      hear_everything: true,
      llm_provider: "embedded",
      llm_model: "smollm2-135m",
      llm_temperature: 0,
      max_reply_tokens: 32,
      // With no chimes, only speech can make a sound.
      sfx_enabled: false,
    },
  });
  // Three models load, perhaps on a busy machine.
  app.page.setDefaultTimeout(180_000);
  const answer = app.replies.filter({ hasText: "to first sound" }).locator(".markdown");
  const answered = async () => (await answer.count()) > 0 && (await app.audibleSeconds()) > 0.3;

  // A tiny model sometimes writes nothing that can be said, such as an emoji alone, and is then asked again.
  for (let asked = 0; asked < 4 && !(await answered()); asked++) {
    await app.button("Microphone").click();
    await app.questions.nth(asked).waitFor();
    await app.status("Listening");
    await app.button("Microphone").click();
    await eventually(app.openMicrophones).toEqual([]);
  }

  expect(await answered()).toBe(true);
  expect(await app.questions.first().textContent()).toMatch(/quest/i);
  expect(app.sent).toContainEqual(expect.objectContaining({ type: "played", chunk: 0, finished: true }));
  // Frames carry what the speakers played only while they play something.
  const sizes = new Set(app.sent.filter(({ type }) => type === "frame").map(({ bytes }) => bytes));
  expect(sizes).toEqual(new Set([1_024, 2_048]));
  expect(app.errors).toEqual([]);
});

test("push-to-talk sends sound only during the hold, with the picture, and the recording replays", async (context) => {
  const app = await openApp(context, {
    models: [EARS],
    speech: "question.wav",
    settings: { handsfree_mode: "push_to_talk", sfx_enabled: false },
  });
  const { page, sent, button } = app;
  await page.locator("input[type=file]").setInputFiles(`${FIXTURES}/pictures/quest.png`);
  await button("Remove picture").waitFor();
  await app.status("Ready");
  await page.keyboard.down("Space");
  await eventually(() => sent.filter(({ type }) => type === "frame").length).toBeGreaterThan(80);
  await page.keyboard.up("Space");
  await app.replies.getByText("Okay.").waitFor();

  const kinds = sent
    .filter(({ type }) => type === "talk" || type === "frame")
    .map((each) => each.pressed ?? "frame");
  expect(kinds.filter((kind, index) => kind !== kinds[index - 1])).toEqual([true, "frame", false]);
  expect(await app.composer.inputValue()).toBe("");
  expect(await app.questions.getByRole("img").count()).toBe(1);
  expect(await button("Remove picture").count()).toBe(0);

  expect(await app.audibleSeconds()).toBe(0);
  await button("Play recording").click();
  await eventually(app.audibleSeconds).toBeGreaterThan(0.3);
  await button("Play recording").waitFor();
  await button("Speed 1×").click();
  await button("Speed 1.5×").waitFor();
  await page.getByRole("slider", { name: "Position" }).fill("1");
  expect(await page.getByRole("slider", { name: "Position" }).getAttribute("aria-valuetext")).toMatch(
    /^0:01 of/,
  );
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download recording" }).click();
  expect(await (await download).failure()).toBeNull();
  expect(app.errors).toEqual([]);
});

test("Escape stops a spoken reply, and only what was heard is kept", async (context) => {
  const app = await openApp(context, { models: [VOICE], settings: { sfx_enabled: false } });
  app.server.llm.reply(LONG_REPLY);
  await app.say("Which way?");
  await eventually(app.audibleSeconds).toBeGreaterThan(1);
  await app.page.keyboard.press("Escape");

  await app.status("Ready");
  await app.replies.getByText("Interrupted").waitFor();
  await eventually(app.isSilent).toBe(true);
  const kept = await app.replies.locator(".markdown").textContent();
  expect(kept).toMatch(/^The road/);
  expect(kept.length).toBeLessThan(LONG_REPLY.length / 2);
});

test("Stop silences the window without the server's help", async (context) => {
  const withholdStop = (page) =>
    page.routeWebSocket("**/api/socket", (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => message.includes('"stop"') || server.send(message));
    });
  const app = await openApp(context, { models: [VOICE], window: { prepare: withholdStop } });
  app.server.llm.reply(LONG_REPLY);
  await app.say("Which way?");
  await app.status("Speaking");
  await app.button("Stop").click();

  // The server, which knows of no Stop, can only notice that playback has ceased.
  await app.page.getByText(/stopped playing sound/).waitFor();
  expect(await app.isSilent()).toBe(true);
});

test("the microphone test shows what was heard, and starts no turn", async (context) => {
  const { page, button, server, openMicrophones } = await openApp(context, {
    models: [EARS],
    speech: "question.wav",
  });
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("tab", { name: "Listening" }).click();
  await button("Test microphone").click();

  const heard = page.getByRole("log", { name: "What I heard" });
  await heard.getByText("Test", { exact: true }).waitFor();
  expect(await heard.textContent()).toMatch(/quest/i);
  await page.getByRole("link", { name: "Chat" }).click();
  await eventually(openMicrophones).toEqual([]);
  expect(server.llm.requests).toEqual([]);
});

test("the voice preview is audible", async (context) => {
  const { page, button, audibleSeconds, errors } = await openApp(context, { models: [VOICE] });
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("tab", { name: "Voice" }).click();
  await button("Preview").click();

  await eventually(audibleSeconds).toBeGreaterThan(1);
  expect(errors).toEqual([]);
});

test("words without the wake phrase are shown as heard, and go no further", async (context) => {
  const { page, button, server } = await openApp(context, {
    models: [EARS],
    speech: "question.wav",
    settings: { handsfree_mode: "wake_word" },
  });
  await button("Microphone").click();

  await page
    .getByRole("complementary")
    .getByText(/^Heard “.*quest/i)
    .waitFor();
  expect(server.llm.requests).toEqual([]);
  expect((await server.api("GET", "/api/chats")).chats).toEqual([]);
});
