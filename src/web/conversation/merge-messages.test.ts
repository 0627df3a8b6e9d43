import { expect, test } from "vitest";
import { applyChanges, applyStreams } from "./merge-messages.ts";

const message = (id, content = id) => ({ id, role: "assistant", content });
const change = (messageId, stored) => ({ chatId: "chat", messageId, message: stored });

test("a changed message keeps its place, a new one goes last and a removed one goes", () => {
  const changes = [change("d", message("d")), change("a", message("a", "edited")), change("b", null)];
  const merged = applyChanges([message("a"), message("b"), message("c")], changes);
  expect(merged.map(({ content }) => content)).toEqual(["edited", "c", "d"]);
});

test("a reply being written is shown in place of its stored part", () => {
  const stored = [message("a"), message("b", "Go north.")];
  const merged = applyStreams(stored, { b: "Go north. Then" });
  expect(merged).toEqual([message("a"), message("b", "Go north. Then")]);
  expect(merged[0]).toBe(stored[0]);
});

test("a reply with no stored part yet goes last", () => {
  expect(applyStreams([message("a")], { b: "Go" })).toEqual([message("a"), message("b", "Go")]);
});

test("a reply that is still being spoken is not shown as interrupted", () => {
  const stored = [{ id: "a", role: "assistant", content: "Go", interrupted: true }];
  expect(applyStreams(stored, { a: "Go north" })).toEqual([
    { id: "a", role: "assistant", content: "Go north" },
  ]);
  expect(applyStreams(stored, {})).toEqual(stored);
});
