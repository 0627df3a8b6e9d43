import { expect, test } from "vitest";
import { eventually, openApp } from "./support/window.ts";

test("a failing model is explained, the words are kept, and the next turn works", async (context) => {
  const { page, server, say, status, questions, replies, composer } = await openApp(context);
  server.llm.fallback = { status: 500, error: "Out of memory" };
  await say("Where now?");
  await page
    .getByRole("alert")
    .getByText(/Out of memory/)
    .waitFor();
  await status("Ready");
  const kept = async () =>
    [...(await questions.allTextContents()), await composer.inputValue()].filter(Boolean);
  await eventually(kept).toEqual(["Where now?"]);
  await page.getByRole("list", { name: "Chats" }).getByText("Where now?").first().waitFor();

  server.llm.fallback = "North.";
  await say("And now?");
  await replies.getByText("North.").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a message lost with the connection comes back to the box", async (context) => {
  const dropOnSay = (page) =>
    page.routeWebSocket("**/api/socket", (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => (message.includes('"say"') ? socket.close() : server.send(message)));
    });
  const { say, composer } = await openApp(context, { window: { prepare: dropOnSay } });
  await say("A long thought");
  await eventually(() => composer.inputValue()).toBe("A long thought");
});

test("a message over the limit stays in the box, with the reason", async (context) => {
  const { page, say, composer } = await openApp(context);
  await say("a".repeat(20_001));
  await page.getByText(/longer than 20,000 characters/).waitFor();
  expect(await composer.inputValue()).toHaveLength(20_001);
});

test("the window reconnects to a restarted server, with its microphone and its draft", async (context) => {
  const app = await openApp(context, { settings: { handsfree_mode: "wake_word" } });
  await app.button("Microphone").click();
  await app.status("Asleep");
  await app.server.stop();
  await app.page.getByText(/Reconnecting/).waitFor();
  await app.composer.fill("Still there?");
  await app.composer.press("Enter");

  await app.server.start();
  await app.status("Asleep");
  await app.button("Send").click();
  await app.questions.getByText("Still there?").waitFor();
});

test("a new token signs the window out and closes its microphone, until the new link is pasted", async (context) => {
  const app = await openApp(context, { settings: { handsfree_mode: "wake_word" } });
  const { page, server } = app;
  await app.button("Microphone").click();
  await app.status("Asleep");
  await app.composer.fill("Unsent");
  await server.stop();
  await server.start("another-token-for-browser-tests");

  await page.getByRole("heading", { name: "This window is not signed in" }).waitFor();
  await eventually(app.openMicrophones).toEqual([]);
  await page.getByLabel("Link or token").fill("wrong");
  await app.button("Sign in").click();
  await page.getByRole("alert").waitFor();
  await page.getByLabel("Link or token").fill(` ${server.url}/#token=${server.token} `);
  await app.button("Sign in").click();
  await app.status("Ready");
  expect(await app.composer.inputValue()).toBe("Unsent");
});
