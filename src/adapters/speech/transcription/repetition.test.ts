import { expect, test } from "vitest";
import { loopLength } from "./repetition.ts";

const kept = (letters, overran) => {
  const tokens = [...letters].map((letter) => letter.charCodeAt(0));
  return letters.slice(0, letters.length - loopLength(tokens, overran));
};

test("a loop is cut to one round", () => {
  expect(kept("xyabcdabcdabcd")).toBe("xyabcd");
  expect(kept("xaaaaaaaaaaaa")).toBe("xa");
});

test("repetition of the kind that people say is kept", () => {
  expect(kept("n,n,n,n,")).toBe("n,n,n,n,");
  expect(kept("abcdefgabcdefg")).toBe("abcdefgabcdefg");
});

test("a short loop is cut when the audio cannot hold it", () => {
  expect(kept("xababa", true)).toBe("xab");
});
