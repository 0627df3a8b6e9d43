import { cp } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { PATIENCE } from "../support/app.ts";
import { needModel } from "../support/needs.ts";
import { playing } from "../support/playing.ts";

const PUPPY = "We adopted a golden retriever puppy";
const OTHERS = ["The blacksmith wants iron ore", "My graphics card is overheating"];

test("a model that arrives later finds by meaning, across a restart, until the text is deleted", async (context) => {
  const model = needModel(context, "minilm");
  const app = await playing(null);
  const indexing = async () => (await app.api("GET", "/api/health")).indexing;
  const indexed = () => vi.waitFor(async () => expect(await indexing()).toBe(0), PATIENCE);
  const found = async (q) => (await app.search(q)).map(({ content }) => content);
  for (const [id, content] of [PUPPY, ...OTHERS].entries())
    await app.api("PUT", `/api/chats/${id}`, { messages: [{ role: "user", content }] });
  expect(await indexing()).toBe(0);
  expect(await found("new dog")).toEqual([]);

  // As while the player is talking.
  const release = app.companion.agent.reserve();
  await cp(model, join(app.env.TAGALONG_MODELS, "minilm"), { recursive: true });
  await app.api("POST", "/api/memory", { content: "I am terrified of spiders" });
  expect(await indexing()).toBe(4);
  release();
  await indexed();
  expect(await found("new dog")).toEqual([PUPPY]);
  expect(await found("arachnid phobia")).toEqual(["I am terrified of spiders"]);
  expect(await found("What is the capital of Mongolia?")).toEqual([]);
  expect(await found("蒙古的首都")).toEqual([]);

  const lines = ["Gale: Thanks, Gale is my name", "Gale: I baked sourdough"];
  for (const [id, content] of lines.entries())
    await app.api("PUT", `/api/chats/line-${id}`, { messages: [{ role: "user", content }] });
  await indexed();
  expect((await found("What bread does Gale like?"))[0]).toBe("Gale: I baked sourdough");

  await app.restart();
  await indexed();
  expect(await found("new dog")).toEqual([PUPPY]);
  await app.api("DELETE", "/api/chats/0");
  expect(await found("new dog")).toEqual([]);
  expect(app.logs).toEqual([]);
});
