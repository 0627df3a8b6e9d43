import * as fc from "fast-check";
import { expect, test } from "vitest";
import { estimateTokens, historyWindow } from "./history-window.ts";

const chatOf = (lengths) =>
  lengths.map((length, index) => ({ role: index % 2 ? "assistant" : "user", content: "x".repeat(length) }));

test("the window is the end of the chat, within its limits, and opens with the player", () => {
  const limits = fc.record({ messages: fc.nat(60), tokens: fc.integer({ min: -10, max: 5_000 }) });
  fc.assert(
    fc.property(fc.array(fc.nat(900), { maxLength: 150, size: "max" }), limits, (lengths, limit) => {
      const chat = chatOf(lengths);
      const window = historyWindow(chat, limit);
      expect(window).toEqual(chat.slice(chat.length - window.length));
      expect(window.length).toBeLessThanOrEqual(limit.messages || chat.length);
      const tokens = window.reduce((sum, { content }) => sum + estimateTokens(content), 0);
      expect(tokens).toBeLessThanOrEqual(Math.max(0, limit.tokens));
      expect(window[0]?.role).not.toBe("assistant");
    }),
  );
});

test.for([
  { messages: 40, tokens: 99_000 },
  { messages: 0, tokens: 2_000 },
])("its start holds still for several turns at a time: %j", (limits) => {
  const chat = chatOf(Array(200).fill(90));
  const windows = Array.from({ length: 100 }, (_, turn) =>
    historyWindow(chat.slice(0, 2 * turn + 2), limits),
  );
  expect(new Set(windows.map(([first]) => first)).size).toBeLessThanOrEqual(20);
  expect(Math.min(...windows.slice(50).map(({ length }) => length))).toBeGreaterThanOrEqual(30);
});
