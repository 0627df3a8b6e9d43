import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually, FIXTURES, openApp } from "./support/window.ts";

test("a reply streams in as Markdown, and is there after a reload", async (context) => {
  const { page, server, say, status, questions, replies, composer, errors } = await openApp(context);
  const hold = Promise.withResolvers();
  server.llm.reply({ text: "Go **north** to the keep. Then rest a while ", hold: hold.promise });
  await say("Where <b>now</b>?");

  await replies.locator("strong", { hasText: "north" }).waitFor();
  await status("Thinking");
  hold.resolve();
  await replies.getByText(/to first word/).click();
  await replies.getByText("First token").waitFor();
  expect(await composer.inputValue()).toBe("");

  await page.reload();
  await replies.getByText("to the keep").waitFor();
  expect(await questions.allTextContents()).toEqual(["Where <b>now</b>?"]);
  expect(page.url()).not.toContain("token");
  expect(errors).toEqual([]);
});

test("chats are searched, renamed and, once confirmed, deleted", async (context) => {
  const { page, server, button, questions, errors } = await openApp(context);
  for (const [title, content] of [
    ["Dragons", "How do I beat the wyvern?"],
    ["Farming", "When do turnips grow?"],
  ])
    await server.api("PUT", `/api/chats/${title}`, { title, messages: [{ role: "user", content }] });
  const titles = () => page.locator(".chat-item > button > span").allTextContents();

  await page.getByRole("searchbox").fill("wyvern");
  await eventually(titles).toEqual(["Dragons"]);
  await button(/^Dragons/).click();
  await questions.getByText("How do I beat the wyvern?").waitFor();

  await button("Rename Dragons").click();
  await page.keyboard.type("Željko & 测试");
  await page.keyboard.press("Enter");
  await eventually(titles).toEqual(["Željko & 测试"]);

  await button("Delete Željko & 测试").click();
  await button("Cancel").click();
  expect((await server.api("GET", "/api/chats")).chats).toHaveLength(2);
  await button("Delete Željko & 测试").click();
  await button("Delete").click();
  await page.getByText("What are we playing?").waitFor();
  await page.getByRole("searchbox").clear();
  await eventually(titles).toEqual(["Farming"]);
  expect(errors).toEqual([]);
});

test("a long chat draws only its end until asked for more", async (context) => {
  const { server, button, questions } = await openApp(context);
  const messages = Array.from({ length: 5_000 }, (_, index) => ({ role: "user", content: `Line ${index}` }));
  await server.api("PUT", "/api/chats/saga", { title: "Saga", messages });
  await button(/^Saga/).click();

  await questions.getByText("Line 4999").waitFor();
  expect(await questions.count()).toBe(60);
  await eventually(async () => (await questions.last().boundingBox()).y).toBeLessThan(720);
  await button("Show earlier messages").click();
  await eventually(() => questions.count()).toBe(120);
});

test("a dropped or pasted picture goes with the message, and other files are refused by name", async (context) => {
  const { page, server, say, button, composer, replies } = await openApp(context);
  const png = [...readFileSync(`${FIXTURES}/pictures/quest.png`)];
  const deliver = (how, name, type, bytes) =>
    composer.evaluate(
      (box, file) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(file.bytes)], file.name, { type: file.type }));
        const init = { bubbles: true, dataTransfer: data, clipboardData: data };
        box.dispatchEvent(
          file.how === "drop" ? new DragEvent("drop", init) : new ClipboardEvent("paste", init),
        );
      },
      { how, name, type, bytes },
    );

  await deliver("drop", "notes.txt", "text/plain", [65]);
  await page.getByText("“notes.txt” is not a PNG, JPEG or WebP picture").waitFor();
  await deliver("drop", "broken.png", "image/png", png.slice(0, 20));
  await page.getByText("“broken.png” could not be read").waitFor();
  await deliver("drop", "quest.png", "image/png", png);
  await button("Remove picture").click();
  await deliver("paste", "image.png", "image/png", png);
  await button("Remove picture").waitFor();
  await server.api("PUT", "/api/config", { llm_vision: "on" });
  await say("What is my quest?");

  await replies.getByText("Okay.").waitFor();
  expect(JSON.stringify(server.llm.requests.map(({ body }) => body))).toContain("data:image/");
  await eventually(() => page.getByAltText("What you showed Pip").evaluate((img) => img.naturalWidth)).toBe(
    800,
  );
});
