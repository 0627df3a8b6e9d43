import { readFileSync } from "node:fs";
import sharp from "sharp";
import { afterAll, expect, test, vi } from "vitest";
import { captureScreen, createTextReader, openPicture } from "./index.ts";
import { inReadingOrder } from "./ocr/reading-order.ts";

const QUEST = readFileSync("test/fixtures/pictures/quest.png");
const LINES = ["quests", "find the lost lantern", "speak to the ferryman at willow crossing"];

const timers = new Set();
const reader = createTextReader({
  after(_delayMs, run) {
    timers.add(run);
    return () => timers.delete(run);
  },
});
afterAll(() => reader.close());

const read = async (image) => (await reader.read(await openPicture(await image.toBuffer(), "test"))).lines;
const textsOf = (lines) => lines.map(({ text }) => text.toLowerCase());

/** The panel's letters alone, in one colour, on nothing. */
async function lettersIn(background) {
  const alpha = await sharp(QUEST).extractChannel("green").linear(1.8, -140).png().toBuffer();
  return sharp({ create: { width: 800, height: 450, channels: 3, background } })
    .joinChannel(alpha)
    .png();
}

test.for([
  ["as drawn", () => sharp(QUEST)],
  ["turned by its EXIF tag", () => sharp(QUEST).rotate(270).withMetadata({ orientation: 6 }).jpeg()],
  ["in grey with alpha", () => sharp(QUEST).toColourspace("b-w").ensureAlpha().png()],
  ["at 16 bits", () => sharp(QUEST).toColourspace("rgb16").png()],
  ["at half size", () => sharp(QUEST).resize(400).webp({ lossless: true })],
  ["at 4K", () => sharp(QUEST).resize(3_840).jpeg()],
  [
    "with its alpha left at zero",
    () =>
      sharp(QUEST)
        .removeAlpha()
        .joinChannel(Buffer.alloc(800 * 450), { raw: { width: 800, height: 450, channels: 1 } })
        .png(),
  ],
  ["in white on transparency", () => lettersIn("white")],
  ["in black on transparency", () => lettersIn("black")],
])("the quest panel is read, in order and with its spaces, %s", async ([, image]) => {
  expect(textsOf(await read(await image()))).toEqual(LINES);
});

test("a box surrounds its line, in the picture's own pixels", async () => {
  const [left, top, width, height] = (await read(sharp(QUEST)))[1].box;
  const drawn = [97, 174, 356, 196];
  for (const [side, edge] of [left, top, left + width, top + height].entries()) {
    expect(Math.abs(edge - drawn[side])).toBeLessThan(10);
  }
});

test("scenery and a single pixel hold no text", async () => {
  expect(await read(sharp(QUEST).extract({ left: 630, top: 0, width: 170, height: 450 }))).toEqual([]);
  expect(await read(sharp(QUEST).resize(1, 1))).toEqual([]);
});

test("an idle reader is stopped, and starts again when needed", async () => {
  await Promise.all([read(sharp(QUEST)), read(sharp(QUEST))]);
  expect(timers.size).toBe(1);
  for (const stop of timers) stop();
  expect(textsOf(await read(sharp(QUEST)))).toEqual(LINES);
});

test("panels side by side are read one after the other", () => {
  const line = (text, left, top) => ({ text, box: [left, top, 100, 20], confidence: 1 });
  const lines = [
    line("c", 400, 8),
    line("a", 10, 10),
    line("d", 400, 32),
    line("b", 10, 34),
    line("e", 10, 300),
  ];
  expect(textsOf(inReadingOrder(lines))).toEqual(["a", "b", "c", "d", "e"]);
});

test("capture with no display says so", async (context) => {
  if (process.platform !== "linux") context.skip("only Linux can be without a display");
  vi.stubEnv("DISPLAY", undefined).stubEnv("WAYLAND_DISPLAY", undefined);
  context.onTestFinished(() => vi.unstubAllEnvs());
  await expect(captureScreen()).rejects.toMatchObject({ code: "no_display" });
});
