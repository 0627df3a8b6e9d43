import { expect, onTestFinished, test, vi } from "vitest";
import { systemClock } from "../../src/core/clock.ts";
import { busyCores } from "../../src/memory/upkeep/machine-load.ts";
import { keeping, NO_EDITS } from "../support/upkeep.ts";

vi.mock("../../src/memory/upkeep/machine-load.ts", () => ({ busyCores: vi.fn(async () => 0) }));

const RUNS = "/api/memory/consolidations";
const MERGE = { merge: [{ first: 1, second: 2, text: "I have a pony called Zanzibar" }] };
const PONY = ["I have a pony", "My pony is called Zanzibar", "I beat the Ogre"];

async function withNotes(notes, edits, options) {
  const app = await keeping("Flare.exe", options);
  app.ids = [];
  for (const content of notes) app.ids.push((await app.note(content)).id);
  app.answers.merge = { ...NO_EDITS, ...edits };
  return app;
}
const sorted = async (app) => (await app.facts()).sort();

test("a run merges, rewords and recategorises, and is undone for good", async () => {
  const notes = [...PONY, "Well, um, I really own a mill"];
  const app = await withNotes(notes, {
    ...MERGE,
    reword: [{ note: 4, text: "I own a mill" }],
    recategorise: [{ note: 5, category: "plans" }],
  });
  const plan = await app.note("I want to cross the marsh", { category: "events" });
  const run = await app.tidy();
  expect(run.edits).toEqual([
    { fact_id: app.ids[1], before: notes[1], after: "I have a pony called Zanzibar" },
    { fact_id: app.ids[0], before: notes[0], after: null },
    { fact_id: app.ids[3], before: notes[3], after: "I own a mill" },
    { fact_id: plan.id, before: plan.content, after: plan.content },
  ]);
  expect((await app.api("GET", "/api/memory")).at(-1).category).toBe("plans");
  expect(await app.api("GET", RUNS)).toEqual([run]);

  expect(await app.api("DELETE", `${RUNS}/${run.id}`)).toEqual({ ok: true });
  expect(await app.facts()).toEqual([...notes, plan.content]);
  expect((await app.tidy()).edits).toEqual([]);
  expect(await app.api("GET", RUNS)).toEqual([]);
  expect(await app.refusal("DELETE", `${RUNS}/${run.id}`)).toMatchObject({ status: 404 });
  expect(await app.refusal("DELETE", `${RUNS}/latest`)).toMatchObject({ status: 422 });
});

test("no run removes more than 40%", async () => {
  const plans = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((day) => `I plan a raid on 2020-01-0${day}`);
  const app = await withNotes(plans, { remove: [1, 2, 3, 4, 5, 6, 7, 8, 9] });
  const { id, edits } = await app.tidy();
  expect([edits.length, (await app.facts()).length]).toEqual([3, 6]);
  await app.api("DELETE", `${RUNS}/${id}`);
  expect(await app.facts()).toEqual(plans);
});

test("each question holds one place's facts, and none that is pinned or a boundary", async () => {
  const app = await withNotes(["I own a mill"]);
  await app.note("I own a Pinned barn", { pinned: true });
  await app.note("Never mention the war", { scope: "user" });
  await app.note("I like jam", { scope: "user" });
  await app.api("POST", app.runs(), {});
  await app.note("I own a boat");
  await app.tidy();
  expect(app.shown("merge").map((notes) => notes.match(/mill|barn|war|jam|boat/g))).toEqual([
    ["boat"],
    ["jam"],
    ["mill"],
  ]);
});

test.for([
  ["malformed", { raw: '{"remove": [1' }],
  ["empty", { raw: "" }],
  ["out of range", { ...NO_EDITS, remove: [0, 4, -1], merge: [{ first: 1, second: 1, text: "" }] }],
])("%s output is a run with no edits", async ([, answer]) => {
  const app = await withNotes(PONY);
  app.answers.merge = answer;
  expect((await app.tidy()).edits).toEqual([]);
  expect(await app.facts()).toEqual(PONY);
});

test("a run that times out says so and changes nothing", async () => {
  const app = await withNotes(PONY, {}, { settings: { memory_job_seconds: 0.5 } });
  app.answers.merge = { raw: { text: JSON.stringify({ ...NO_EDITS, ...MERGE }), stall: true } };
  expect(await app.refusal("POST", RUNS)).toMatchObject({ status: 502, code: "model_too_slow" });
  expect(await app.facts()).toEqual(PONY);
});

test("an edit by the owner during a run stands", async () => {
  const app = await withNotes(PONY, MERGE);
  const { begun, release } = app.hold("merge");
  const run = app.tidy();
  await begun;
  await app.api("PATCH", `/api/memory/${app.ids[0]}`, { content: "I have a mule" });
  release();
  expect((await run).edits).toEqual([]);
  expect(await app.facts()).toEqual(["I have a mule", ...PONY.slice(1)]);
});

test("a rewind to between two merged facts gives the first as it was", async () => {
  const app = await withNotes([PONY[0]], MERGE);
  const { id } = await app.mark("stable");
  for (const content of PONY.slice(1)) await app.note(content);
  await app.tidy();
  expect(await sorted(app)).toEqual(["I beat the Ogre", "I have a pony called Zanzibar"]);
  await app.rewind(id);
  expect(await app.facts()).toEqual([PONY[0]]);
});

test("forgetting a merged fact takes its parts, so that no run lists or restores them", async () => {
  const app = await withNotes([PONY[1], PONY[0], PONY[2]], MERGE);
  const { id, edits } = await app.tidy();
  await app.api("DELETE", `/api/memory/${edits[0].fact_id}`);
  expect(await app.api("GET", RUNS)).toEqual([]);
  await app.send("DELETE", `${RUNS}/${id}`);
  expect(await app.facts()).toEqual([PONY[2]]);
});

test("unasked, it waits for an idle computer, then for a day and a changed fact", async () => {
  const { date } = systemClock;
  let aheadMs = 0;
  systemClock.date = () => new Date(Date.now() + aheadMs);
  onTestFinished(() => {
    systemClock.date = date;
  });
  busyCores.mockResolvedValue(3);
  const app = await withNotes(PONY, {}, { hurryMs: 3_600_000 });
  async function runsAfterAWhile() {
    const looks = busyCores.mock.calls.length;
    await app.until(() => expect(busyCores.mock.calls.length).toBeGreaterThan(looks + 2));
    return app.shown("merge").length;
  }
  expect(await runsAfterAWhile()).toBe(0);
  busyCores.mockResolvedValue(0);
  expect(await runsAfterAWhile()).toBe(1);
  expect(await app.journal()).toHaveLength(1);
  await app.note("I own a mill");
  expect(await runsAfterAWhile()).toBe(1);
  aheadMs += 86_400_000;
  expect(await runsAfterAWhile()).toBe(2);
  aheadMs += 86_400_000;
  expect(await runsAfterAWhile()).toBe(2);
});
