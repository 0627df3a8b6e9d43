import { expect, test } from "vitest";
import { durationInWords } from "./recap.ts";
import { deleteRequest, playthroughRequest } from "./requests.ts";

test.for([
  ["Mark this: before the bridge", { action: "checkpoint", name: "before the bridge" }],
  ["Mark this, before the bridge.", { action: "checkpoint", name: "before the bridge" }],
  ["Mark this before the bridge.", { action: "checkpoint", name: "before the bridge" }],
  ["Could you make a check point called Boss Door?", { action: "checkpoint", name: "Boss Door" }],
  ["Mark this.", { action: "checkpoint" }],
  ["Rewind to before the bridge.", { action: "rewind", name: "before the bridge" }],
  ["Go back to the last checkpoint.", { action: "rewind" }],
  ["Rewind twenty minutes.", { action: "rewind", minutes: 20 }],
  ["Rewind to half an hour ago", { action: "rewind", minutes: 30 }],
  ["I just loaded a save from 2 hours ago.", { action: "rewind", minutes: 120 }],
  ["Undo the rewind.", { action: "undo_rewind" }],
  ["Start a new playthrough called Stealth Archer.", { action: "new", name: "Stealth Archer" }],
  ["Let's start a new run", { action: "new" }],
  ["Switch to my stealth archer play-through.", { action: "switch", name: "stealth archer" }],
  ["Switch to playthrough 2", { action: "switch", name: "2" }],
  ['Rename this playthrough to "NG+".', { action: "rename", name: "NG+" }],
  ["Fork this playthrough and call it evil.", { action: "fork", name: "evil" }],
  ["Where was I?", { action: "recap" }],
  ["Previously on...", { action: "recap" }],
  ["I'm playing Baldur's Gate 3 today.", { action: "pick_game", name: "Baldur's Gate 3" }],
  ["Set the game to flare", { action: "pick_game", name: "flare" }],
])("%j needs no model", ([words, request]) => {
  expect(playthroughRequest(words)).toEqual(request);
});

test.for([
  "I'm playing badly.",
  "I'm playing Hades and it is hard",
  "Go back to the village.",
  "Should I start a new playthrough?",
  "Mark this spot on the map",
  "How do I rewind time in this game?",
  "Switch to the longbow",
])("%j is left to the model", (words) => {
  expect(playthroughRequest(words)).toBeUndefined();
});

test("a playthrough to delete is named or is this one", () => {
  expect(deleteRequest("Delete my evil playthrough.")).toEqual({ name: "evil" });
  expect(deleteRequest("Delete this playthrough")).toEqual({});
  expect(deleteRequest("Delete the old sword")).toBeUndefined();
});

test("a break is told in round terms", () => {
  const hours = [1, 7, 30, 72, 24 * 15, 24 * 95, 24 * 800];
  expect(hours.map((count) => durationInWords(count * 3_600_000))).toEqual([
    "an hour",
    "7 hours",
    "30 hours",
    "3 days",
    "2 weeks",
    "3 months",
    "2 years",
  ]);
});
