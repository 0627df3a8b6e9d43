import { expect, test } from "vitest";
import { eventually, openApp, openWindow } from "./support/window.ts";

const WAKE_WORD = { settings: { handsfree_mode: "wake_word" } };

test("the microphone opens only when asked, and a reload keeps it as it was left", async (context) => {
  const { page, button, status, sent, openMicrophones } = await openApp(context, WAKE_WORD);
  await eventually(() => sent).toContainEqual({ type: "take_audio", if_free: true });
  await status("The microphone is off");
  expect(await openMicrophones()).toEqual([]);

  await button("Microphone").click();
  await status("Asleep");
  const settings = await page.evaluate(() => probe.tracks[0].getSettings());
  expect(settings).toMatchObject({ echoCancellation: true, autoGainControl: false });
  await page.reload();
  await status("Asleep");

  await button("Close the microphone").click();
  await eventually(openMicrophones).toEqual([]);
  sent.length = 0;
  await page.reload();
  await eventually(() => sent).toContainEqual({ type: "take_audio", if_free: true });
  await status("The microphone is off");
  expect(await openMicrophones()).toEqual([]);
});

test("a held touch talks, and going from push-to-talk to hands-free closes the microphone", async (context) => {
  const { page, button, status, sent, openMicrophones } = await openApp(context, {
    window: { hasTouch: true },
  });
  await status("Ready");
  const { x, y } = await button("Hold to talk").boundingBox();
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: x + 15, y: y + 15 }],
  });
  await eventually(() => sent).toContainEqual({ type: "talk", pressed: true });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await eventually(() => sent).toContainEqual({ type: "talk", pressed: false });

  await page.getByLabel("How you talk").selectOption("handsfree");
  await eventually(openMicrophones).toEqual([]);
});

test("a denied, busy or missing microphone each say what to do", async (context) => {
  const { page, button } = await openApp(context, {
    ...WAKE_WORD,
    args: ["--use-fake-ui-for-media-stream=deny"],
  });
  await button("Microphone").click();
  await page.getByText(/microphone is blocked. Allow it/).waitFor();
  expect(await button("Microphone").getAttribute("aria-pressed")).toBe("false");

  for (const [refusal, advice] of [
    ["NotReadableError", /busy.* Close the other app/],
    ["NotFoundError", /No microphone was found. Plug one in/],
  ]) {
    await page.evaluate((name) => Object.assign(probe, { refusal: name }).refusal, refusal);
    await button("Microphone").click();
    await page.getByText(advice).waitFor();
  }
});

test("an unplugged microphone gives way to the default, and is used again when it is back", async (context) => {
  const { page, button, openMicrophones } = await openApp(context, WAKE_WORD);
  const chosen = "Fake Audio Input 2";
  const unplug = (gone) =>
    page.evaluate(async (label) => {
      const devices = await MediaDevices.prototype.enumerateDevices.call(navigator.mediaDevices);
      navigator.mediaDevices.enumerateDevices = async () =>
        devices.filter((device) => device.label !== label);
      navigator.mediaDevices.dispatchEvent(new Event("devicechange"));
    }, gone);
  await button("Microphone").click();
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("tab", { name: "Listening" }).click();
  await page.getByRole("combobox", { name: "Microphone" }).selectOption({ label: chosen });
  await eventually(openMicrophones).toEqual([chosen]);

  await unplug(chosen);
  await page.getByText(/Not plugged in/).waitFor();
  await eventually(openMicrophones).toEqual(["Fake Default Audio Input"]);
  await unplug(null);
  await eventually(openMicrophones).toEqual([chosen]);
});

test("moving the audio to a second window closes the first one's microphone", async (context) => {
  const first = await openApp(context, WAKE_WORD);
  await first.button("Microphone").click();
  await first.status("Asleep");
  const second = await openWindow(first.browser, first.server);
  await second.button("Move audio here").click();

  await first.button("Move audio here").waitFor();
  await eventually(first.openMicrophones).toEqual([]);
  expect(await second.openMicrophones()).toEqual([]);
});

test("a window that may not play sound asks for a click before it takes the audio", async (context) => {
  // Driving a page counts as a gesture, so the browser's refusal is played by suspending the context.
  const startSuspended = (page) =>
    page.addInitScript(() => {
      window.AudioContext = class extends AudioContext {
        constructor(options) {
          super(options);
          this.suspend();
        }
      };
    });
  const { button, status, sent } = await openApp(context, { window: { prepare: startSuspended } });
  await status("Ready");
  await button("Enable sound").waitFor();
  expect(sent).toEqual([]);

  await button("Enable sound").click();
  await eventually(() => sent).toContainEqual({ type: "take_audio", if_free: true });
});
