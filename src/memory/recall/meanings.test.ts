import { expect, onTestFinished, test, vi } from "vitest";
import { manualClock } from "../../../test/fakes/manual-clock.ts";
import { scratchFolder } from "../../../test/fakes/model-library.ts";
import { openStore } from "../../store/store.ts";
import { memoryMigrations } from "../migrations.ts";
import { createMeanings } from "./meanings.ts";

/** Texts that start with the same letter mean the same. */
const vectorOf = (text) =>
  Float32Array.from({ length: 384 }, (_, at) => Math.sin((at + 1) * text.charCodeAt(0)));

async function open() {
  const store = await openStore(await scratchFolder(), memoryMigrations);
  onTestFinished(store.close);
  const embedder = {
    installed: async () => true,
    load: async () => true,
    embed: vi.fn(async (text) => vectorOf(text)),
  };
  const [clock, logFault] = [manualClock(), vi.fn()];
  let waiting;
  const whenQuiet = (_key, _ms, job) => {
    waiting = job;
  };
  const start = () => createMeanings({ database: store.database, clock, embedder, whenQuiet, logFault });
  const meanings = start();
  const { run, all } = meanings.watched;
  await run(
    "INSERT INTO chats (id, title, title_generated, created_at, updated_at) VALUES ('c', '', 0, 0, 0)",
  );
  return {
    ...{ meanings, embedder, clock, logFault, run, start },
    say: (text) =>
      run(
        "INSERT INTO messages (chat_id, id, turn, role, content, at, extra) VALUES ('c', ?, ?, 'user', ?, 0, '{}')",
        text,
        text,
        text,
      ),
    stored: async () => (await all("SELECT id FROM recall_vectors")).map(({ id }) => id),
    async quiet() {
      const job = waiting;
      waiting = undefined;
      await job(new AbortController().signal);
    },
  };
}

test("a vector goes from the store and from memory with its text", async () => {
  const { meanings, say, run, quiet, stored } = await open();
  for (const text of ["axe", "bow", "club", "dagger"]) await say(text);
  expect(await meanings.backlog()).toBe(4);
  await quiet();
  expect(await meanings.backlog()).toBe(0);

  await run("DELETE FROM messages WHERE id = 'axe'");
  await run("UPDATE messages SET content = 'epee' WHERE id = 'bow'");
  await run("INSERT INTO muted_turns VALUES ('club', 1)");
  expect(await stored()).toEqual([4]);
  await quiet();
  expect(meanings.sketches.messages.nearest(vectorOf("e"), 9)).toEqual([5, 4]);
  expect(meanings.sketches.messages.nearest(vectorOf("d"), 9)).toEqual([4, 5]);
});

test("a text forgotten while it is being embedded leaves no vector", async () => {
  const { meanings, embedder, say, run, quiet, stored } = await open();
  await say("axe");
  embedder.embed.mockImplementationOnce(async (text) => {
    await run("INSERT INTO muted_turns VALUES ('axe', 1)");
    return vectorOf(text);
  });
  await quiet();
  expect([await stored(), meanings.sketches.messages.size]).toEqual([[], 0]);
});

test("a restart embeds only what is new", async () => {
  const { embedder, say, quiet, start } = await open();
  await say("axe");
  await quiet();
  await say("bow");
  const restarted = start();
  restarted.lookForModel();
  await quiet();
  expect(embedder.embed.mock.calls.map(([text]) => text)).toEqual(["axe", "bow"]);
  expect(restarted.sketches.messages.size).toBe(2);
});

test("a failing model is reported once, and tried again", async () => {
  const { meanings, embedder, logFault, say, quiet } = await open();
  await say("axe");
  embedder.embed.mockRejectedValueOnce(new Error("crashed")).mockRejectedValueOnce(new Error("crashed"));
  await quiet();
  await quiet();
  expect([await meanings.backlog(), logFault.mock.calls.length]).toEqual([1, 1]);
  await quiet();
  expect(await meanings.backlog()).toBe(0);
});

test("a query waits neither for the model to load nor past its deadline", async () => {
  const { meanings, embedder, clock, quiet } = await open();
  expect(await meanings.ofQuery("axe", 10)).toBeUndefined();
  await quiet();
  expect(await meanings.ofQuery("axe", 10)).toEqual(vectorOf("axe"));
  embedder.embed.mockReturnValueOnce(new Promise(() => {}));
  const late = meanings.ofQuery("axe", 10);
  await clock.advance(10);
  expect(await late).toBeUndefined();
});
