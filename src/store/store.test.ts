import { randomBytes } from "node:crypto";
import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../test/fakes/model-library.ts";
import { lockFolder } from "./folder-lock.ts";
import { openStore } from "./store.ts";

const NOTES = { id: 1, name: "notes", sql: "CREATE TABLE notes (text TEXT) STRICT" };
const TAGS = { id: 2, name: "tags", sql: "ALTER TABLE notes ADD tag TEXT DEFAULT 'old'" };
const SECRET = "the lantern is under the bridge";

const filesIn = (folder) =>
  globSync("**", { cwd: folder })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const fileNamed = (folder, name) => filesIn(folder).find((path) => basename(path) === name);
const notesOf = (store) => store.database.all("SELECT * FROM notes");

async function open(folder, migrations = [NOTES], vault = undefined) {
  const store = await openStore(folder, migrations, vault);
  onTestFinished(store.close);
  return store;
}

async function folderWithNote(migrations = [NOTES], vault = undefined) {
  const folder = await scratchFolder();
  const store = await open(folder, migrations, vault);
  await store.database.run("INSERT INTO notes (text) VALUES (?)", SECRET);
  await store.close();
  return folder;
}

describe("migrations", () => {
  test("the file is copied before one runs, and the copy opens as the old version", async () => {
    const folder = await folderWithNote();
    const upgraded = await open(folder, [NOTES, TAGS]);
    expect(await notesOf(upgraded)).toEqual([{ text: SECRET, tag: "old" }]);
    await upgraded.close();

    writeFileSync(fileNamed(folder, "data.db"), readFileSync(fileNamed(folder, "data.db.before-2")));
    expect(await notesOf(await open(folder))).toEqual([{ text: SECRET }]);
  });

  test("a file from a newer version is refused untouched", async () => {
    const folder = await folderWithNote([NOTES, TAGS]);
    const before = readFileSync(fileNamed(folder, "data.db"));
    await expect(open(folder)).rejects.toMatchObject({ code: "newer_data" });
    expect(readFileSync(fileNamed(folder, "data.db")).equals(before)).toBe(true);
    expect(await notesOf(await open(folder, [NOTES, TAGS]))).toHaveLength(1);
  });

  test("one that fails is named, and undoes those before it", async () => {
    const folder = await folderWithNote();
    const broken = { id: 3, name: "broken", sql: "DELETE FROM notes; DROP TABLE nothing_there" };
    await expect(open(folder, [NOTES, TAGS, broken])).rejects.toMatchObject({
      code: "migration_failed",
      message: expect.stringContaining("step 3, broken"),
    });
    expect(await notesOf(await open(folder))).toEqual([{ text: SECRET }]);
  });
});

describe("encryption", () => {
  test("no file holds plain text, the write-ahead logs and copies included", async () => {
    const folder = await folderWithNote();
    const store = await open(folder, [NOTES, TAGS]);
    await store.database.run("INSERT INTO notes (text) VALUES (?)", SECRET);
    await store.media.put("recording", "a", {
      bytes: Buffer.from(SECRET.repeat(999)),
      mediaType: "audio/wav",
    });
    for (const name of ["data.db-wal", "media.db-wal", "data.db.before-2"])
      expect(statSync(fileNamed(folder, name)).size).toBeGreaterThan(0);
    const telling = /lantern|CREATE TABLE|SQLite format/;
    expect(filesIn(folder).filter((path) => telling.test(readFileSync(path, "latin1")))).toEqual([]);
  });

  test.skipIf(process.platform === "win32")("only the user can read the key and the accounts", async () => {
    const folder = await folderWithNote();
    const modes = ["owner.key", "registry.json", "accounts"].map(
      (name) => statSync(join(folder, name)).mode & 0o777,
    );
    expect(modes).toEqual([0o600, 0o600, 0o700]);
  });

  test.for([
    ["owner.key", "lost", undefined, "locked_data"],
    ["owner.key", "another's", randomBytes(32).toString("base64"), "locked_data"],
    ["registry.json", "lost", undefined, "damaged_data"],
    ["registry.json", "cut short", '{"format": 1, "acc', "damaged_data"],
    ["registry.json", "newer", '{"format": 2}', "newer_data"],
    ["data.db", "overwritten", randomBytes(8_192), "damaged_data"],
  ])("%s that is %s is named and never replaced", async ([name, , content, code]) => {
    const folder = await folderWithNote();
    const path = fileNamed(folder, name);
    const original = readFileSync(path);
    if (content) writeFileSync(path, content);
    else rmSync(path);
    await expect(open(folder)).rejects.toMatchObject({ code, message: expect.stringContaining(name) });
    expect(existsSync(path) && readFileSync(path)).toEqual(content ? Buffer.from(content) : false);

    writeFileSync(path, original);
    expect(await notesOf(await open(folder))).toEqual([{ text: SECRET }]);
  });

  test("with a keychain there is no key file, and a locked keychain is waited for", async () => {
    const secrets = new Map();
    const vault = {
      get: async (name) => secrets.get(name),
      set: async (...entry) => void secrets.set(...entry),
    };
    const folder = await folderWithNote([NOTES], vault);
    expect(fileNamed(folder, "owner.key")).toBeUndefined();
    const locked = { ...vault, get: () => Promise.reject(new Error("locked")) };
    await expect(open(folder, [NOTES], locked)).rejects.toThrow(/Unlock the keychain/);
    expect(await notesOf(await open(folder, [NOTES], vault))).toHaveLength(1);
  });

  test("a keychain that forgets is not trusted with the key", async () => {
    const folder = await folderWithNote([NOTES], { get: async () => undefined, set: async () => {} });
    expect((await open(folder)).keyKeptBy).toBe("file");
  });
});

test("a transaction that fills the disk stores nothing, and the next one works", async () => {
  const store = await open(await folderWithNote());
  await store.database.get("PRAGMA max_page_count = 8");
  const insert = (text) => ["INSERT INTO notes VALUES (?)", text];
  await expect(
    store.database.transaction([insert("small"), insert("x".repeat(99_000))]),
  ).rejects.toMatchObject({
    code: "disk_full",
  });
  await store.database.transaction([insert("later")]);
  expect(await notesOf(store)).toEqual([{ text: SECRET }, { text: "later" }]);
});

test("closing finishes what was asked for, and refuses anything later", async () => {
  const folder = await scratchFolder();
  const store = await open(folder);
  const written = store.database.run("INSERT INTO notes VALUES ('last words')");
  await store.close();
  expect(await written).toBe(1);
  await expect(notesOf(store)).rejects.toMatchObject({ code: "store_stopped" });
});

test("a folder has one owner at a time", async () => {
  const folder = await scratchFolder();
  const unlock = lockFolder(folder);
  expect(lockFolder(folder)).toBeUndefined();
  unlock();
  const again = lockFolder(folder);
  expect(again).toBeDefined();
  again();
});
