import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { needData } from "../../../test/support/needs.ts";
import { createTextReader, openPicture } from "./index.ts";

const wordsOf = (text) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

test("real game screens: 92% of phrases are read, spaces and all, and none is invented", async (context) => {
  const folder = needData(context, "frames");
  const reader = createTextReader();
  context.onTestFinished(() => reader.close());
  const found = [];
  for (const { file, phrases, note } of JSON.parse(readFileSync(join(folder, "frames.json"), "utf8"))) {
    const { lines } = await reader.read(await openPicture(readFileSync(join(folder, file)), file));
    const texts = lines.map(({ text }) => text);
    if (note?.startsWith("control")) expect(texts).toEqual(phrases);
    found.push(...phrases.map((phrase) => wordsOf(texts.join(" ")).includes(wordsOf(phrase))));
  }
  expect(found.filter(Boolean).length / found.length).toBeGreaterThanOrEqual(0.92);
}, 300_000);
