import { existsSync } from "node:fs";
import { readFile, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { openLibrary, putFiles, scratchFolder, toyModel } from "../../../test/fakes/model-library.ts";

vi.mock("node:fs/promises", { spy: true });

const WEIGHTS = "maker/a/model.gguf";
const phases = (items) => items.map(({ id, phase }) => `${id} ${phase}`);
const starts = (hub) => hub.downloads.filter(({ path }) => path === WEIGHTS).map(({ from }) => from);
const until = (library, expected) =>
  vi.waitFor(async () => expect((await library.page()).downloads[0]).toMatchObject(expected), 30_000);
const oneModel = (options) => openLibrary({ catalogue: [toyModel("a")], ...options });

async function expectIntact({ library, hub }) {
  const bytes = await readFile((await library.require("language")).path);
  expect(bytes.equals(hub.files[WEIGHTS])).toBe(true);
}

test("a model arrives through the hub's redirects, and can be removed", async () => {
  const world = await oneModel();
  expect(await world.download()).toMatchObject([{ phase: "done", done_bytes: 50_100, total_bytes: 50_100 }]);
  await expectIntact(world);
  expect(await world.download()).toEqual([]);
  await world.library.remove("a");
  expect(await world.library.find("language")).toBeUndefined();
});

test("a model that lacks one file costs no download, and the next is taken", async () => {
  const { hub, download } = await openLibrary({ catalogue: [toyModel("a"), toyModel("b")] });
  delete hub.files["maker/a/config.json"];
  const items = await download();
  expect(phases(items)).toEqual(["a failed", "b done"]);
  expect(items[0].detail).toMatch(/does not offer it \(HTTP 403\)\. Taking B/);
  expect(starts(hub)).toEqual([]);
});

test("a model asked for by name has no stand-in", async () => {
  const { hub, download } = await openLibrary({ catalogue: [toyModel("a"), toyModel("b")] });
  delete hub.files[WEIGHTS];
  expect(phases(await download({ ids: ["a"] }))).toEqual(["a failed"]);
});

test("an optional model that cannot be had is not proposed again", async () => {
  const { hub, download, library } = await openLibrary({
    catalogue: [toyModel("a", { job: "turn" })],
    jobs: ["turn"],
  });
  delete hub.files[WEIGHTS];
  expect((await download())[0].detail).toContain("works without it");
  expect((await library.page()).proposed_bytes).toBe(0);
});

test("a cancelled download shows its progress and later resumes", async () => {
  const world = await oneModel();
  world.hub.upset(WEIGHTS, { stallAfter: 20_000 });
  await world.library.download({});
  await world.library.download({});
  await until(world.library, { phase: "downloading", done_bytes: 20_000 });
  await expect(world.library.remove("a")).rejects.toMatchObject({ code: "model_busy" });
  world.library.cancel();
  expect(await world.library.page()).toMatchObject({
    downloading: false,
    downloads: [{ phase: "cancelled" }],
  });
  expect(phases(await world.download())).toEqual(["a done"]);
  expect(starts(world.hub)).toEqual([0, 20_000]);
  await expectIntact(world);
});

test.for([
  ["a cut connection", [{ cutAfter: 9_000 }, { cutAfter: 9_000 }]],
  ["a busy hub", [{ status: 503 }, { status: 429 }]],
])("%s is tried again", async ([, mishaps]) => {
  const world = await oneModel();
  world.hub.upset(WEIGHTS, ...mishaps);
  expect(phases(await world.download())).toEqual(["a done"]);
  await expectIntact(world);
});

test.for([
  ["is damaged", Buffer.alloc(9_000), {}],
  ["is too long", Buffer.alloc(60_000), {}],
  ["cannot be resumed", Buffer.alloc(9_000), { ignoreRange: true }],
])("a partial file that %s is replaced", async ([, left, mishap]) => {
  const world = await oneModel();
  await putFiles(world.folder, { "a/model.gguf.part": left });
  world.hub.upset(WEIGHTS, mishap);
  expect(phases(await world.download())).toEqual(["a done"]);
  await expectIntact(world);
});

test("a hub that stops sending is given up on", async () => {
  const { hub, download } = await oneModel({ stallMs: 200 });
  hub.upset(WEIGHTS, ...Array(3).fill({ stallAfter: 0 }));
  expect((await download())[0]).toMatchObject({
    phase: "failed",
    detail: expect.stringMatching(/stopped sending|did not answer/),
  });
});

test("a hub that is down is named", async () => {
  const { hub, download } = await oneModel();
  hub.close();
  expect((await download())[0].detail).toMatch(/127\.0\.0\.1:\d+ could not be reached.*Check the connection/);
});

test.for([WEIGHTS, "maker/a/config.json"])("a damaged %s fails the hub's checksum", async (path) => {
  const { hub, download, library } = await oneModel();
  hub.upset(path, { corrupt: true });
  expect((await download())[0].detail).toContain("wrong checksum");
  expect(await library.find("language")).toBeUndefined();
  expect(phases(await download())).toEqual(["a done"]);
});

test("a pinned checksum outranks the hub's", async () => {
  const files = [{ path: "model.gguf", bytes: 50_000, sha256: "0".repeat(64) }];
  const { download } = await openLibrary({ catalogue: [toyModel("a", { files })] });
  expect((await download())[0].detail).toContain("wrong checksum");
});

test("a page in place of the file is refused before any download", async () => {
  const { hub, download } = await oneModel();
  hub.files[WEIGHTS] = Buffer.from("<html>Sign in to the network</html>");
  expect((await download())[0].detail).toContain("something other than model.gguf");
  expect(hub.downloads).toEqual([]);
});

test("too little free space is said before any download", async () => {
  const { hub, download } = await oneModel();
  vi.mocked(statfs).mockResolvedValueOnce({ bavail: 1_000, bsize: 4_096 });
  expect((await download())[0].detail).toMatch(/needs 200 MB.*4 MB is free/);
  expect(hub.downloads).toEqual([]);
});

test("a disk that fills up is given its space back", async () => {
  const { download, folder } = await oneModel();
  await putFiles(folder, { "a/model.gguf.part": Buffer.alloc(9_000) });
  vi.mocked(writeFile).mockRejectedValueOnce(Object.assign(new Error("no space"), { code: "ENOSPC" }));
  expect((await download())[0].detail).toMatch(/is full\. Free some space/);
  expect(existsSync(join(folder, "a"))).toBe(false);
});

test("a model folder that cannot be written to is named", async () => {
  const parent = await scratchFolder();
  await putFiles(parent, { models: "a file" });
  const { download } = await oneModel({ folder: join(parent, "models") });
  expect((await download())[0].detail).toMatch(/cannot be written to.*TAGALONG_MODELS/);
});

test("two libraries on one folder download a model once", async () => {
  const first = await oneModel();
  const second = await oneModel({ hub: first.hub, folder: first.folder });
  const gate = Promise.withResolvers();
  first.hub.upset(WEIGHTS, { hold: gate.promise });
  await first.library.download({});
  await until(first.library, { phase: "downloading" });
  await second.library.download({});
  await until(second.library, { detail: "Another Tagalong is downloading it." });
  gate.resolve();
  await second.library.settled();
  await expectIntact(second);
  expect(starts(first.hub)).toEqual([0]);
});
