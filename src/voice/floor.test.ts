import { expect, test } from "vitest";
import { OPEN_FLOOR, stepFloor } from "./floor.ts";

/** Events are a second apart. */
function effectsOf(events) {
  let floor = OPEN_FLOOR;
  return events.flatMap((event, index) => {
    const [next, effects] = stepFloor(floor, event, index * 1_000);
    floor = next;
    return effects.map(({ type, id }) => `${type} ${id}`);
  });
}

const claim = (id, kind, expiresAtMs = 60_000) => ({ type: "claim", claim: { id, kind, expiresAtMs } });
const reply = (id) => ({ type: "reply", id });
const release = (id) => ({ type: "release", id });
const player = (speaking) => ({ type: "player", speaking });

test.each([
  ["an open floor is granted at once", [claim(1, "chatter")], ["grant 1"]],
  ["nothing is granted while the player speaks", [player(true), claim(1, "reminder")], []],
  [
    "a claim is granted when the player stops",
    [player(true), claim(1, "remark"), player(false)],
    ["grant 1"],
  ],
  ["a reply cuts off whatever is being said", [claim(1, "reminder"), reply(2)], ["grant 1", "revoke 1"]],
  ["a reminder does not cut off chatter", [claim(1, "chatter"), claim(2, "reminder")], ["grant 1"]],
  [
    "a late release does not free a newer reply's floor",
    [reply(1), reply(2), claim(3, "remark"), release(1)],
    ["revoke 1"],
  ],
  [
    "a claim that waited too long is dropped",
    [reply(1), claim(2, "remark", 1_500), release(1)],
    ["expire 2"],
  ],
])("%s", (_, events, effects) => {
  expect(effectsOf(events)).toEqual(effects);
});

test("waiting claims go by priority, and then in order", () => {
  const claims = [claim(2, "chatter"), claim(3, "remark"), claim(4, "reminder"), claim(5, "remark")];

  expect(effectsOf([reply(1), ...claims, ...[1, 4, 3, 5].map(release)])).toEqual(
    [4, 3, 5, 2].map((id) => `grant ${id}`),
  );
});
