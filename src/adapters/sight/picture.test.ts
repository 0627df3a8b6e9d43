import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { LIMITS } from "../../protocol/common.ts";
import { openPicture, shrinkForModel } from "./index.ts";

const QUEST = readFileSync("test/fixtures/pictures/quest.png");

test.for(["png", "jpeg", "webp"])(
  "a %s is known by its bytes, and refused when cut short",
  async (format) => {
    const bytes = await sharp(QUEST).toFormat(format).toBuffer();
    expect((await openPicture(bytes, "shot.bmp")).mediaType).toBe(`image/${format}`);
    await expect(openPicture(bytes.subarray(0, bytes.length / 2), "shot")).rejects.toThrow("shot is damaged");
  },
);

const vast = () => sharp({ create: { width: 9_000, height: 8_000, channels: 3, background: "black" } });

test.for([
  ["is empty", () => new Uint8Array()],
  ["is not a PNG, JPEG or WebP", () => Buffer.from("just some words")],
  ["is not a PNG, JPEG or WebP", () => sharp(QUEST).gif().toBuffer()],
  ["is over the limit of 25 MB", () => new Uint8Array(LIMITS.pictureBytes + 1)],
  ["is over the limit of 70 million pixels", () => vast().png({ compressionLevel: 1 }).toBuffer()],
])("a file that %s", async ([cause, bytes]) => {
  await expect(openPicture(await bytes(), "测试.png")).rejects.toThrow(`测试.png ${cause}`);
});

test("a picture for a model is upright, never enlarged, and carries no metadata", async () => {
  const bytes = await sharp(QUEST).rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const shrunk = async (maxWidth) =>
    sharp(
      (await shrinkForModel({ bytes, mediaType: "image/jpeg" }, { maxWidth, quality: 80 })).bytes,
    ).metadata();
  expect(await shrunk(400)).toMatchObject({ format: "jpeg", width: 400, height: 225 });
  expect(await shrunk(4_000)).toMatchObject({ width: 800, height: 450 });
  expect((await shrunk(400)).exif).toBeUndefined();
});
