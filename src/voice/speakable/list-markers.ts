import type { Reading, TextCursor } from "./text-cursor.ts";

const MAX_ITEM_LENGTH = 200;

/** Takes the numbers and letters of lists. It keeps count, since "42. That is the answer" is no list. */
export function createListMarkers(cursor: TextCursor) {
  let expected = "";

  function* marker(ahead: number): Reading<{ label: string; mark: string } | undefined> {
    const label = yield* cursor.run(/[\da-z]/, ahead, 3);
    if (!/^(?:\d\d?|[a-h])$/.test(label)) return undefined;
    const mark = yield* cursor.run(/[.)]/, ahead + label.length, 3);
    if (!/^(?:\.|\.?\))$/.test(mark)) return undefined;
    const after = ahead + label.length + mark.length;
    const spaced = (yield* cursor.sees(" ", after)) || (yield* cursor.sees("**", after));
    return spaced ? { label, mark } : undefined;
  }

  function take({ label, mark }: { label: string; mark: string }): true {
    cursor.skip(label.length + mark.length);
    expected = /\d/.test(label) ? String(Number(label) + 1) : String.fromCharCode(label.charCodeAt(0) + 1);
    return true;
  }

  function* secondItemFollows(): Reading<boolean> {
    for (let ahead = 3; ahead < MAX_ITEM_LENGTH; ahead++) {
      const character = yield* cursor.peek(ahead);
      if (!character || character === "\n") break;
      if (character === " " && (yield* marker(ahead + 1))?.label === "2") return true;
    }
    return false;
  }

  return {
    *takeAtLineStart(): Reading<boolean> {
      const found = yield* marker(0);
      if (!found) return false;
      const opensReply = cursor.position === 0 && found.mark === "." && !/^[1a]$/.test(found.label);
      return !opensReply && take(found);
    },

    /** For lists that run on in one line: "Steps: 1. Go north. 2. Dig." */
    *takeInLine(): Reading<boolean> {
      const first = yield* cursor.peek();
      if (first !== "1" && first !== expected[0]) return false;
      const found = yield* marker(0);
      if (!found) return false;
      const afterStop = /[.:!?] $/.test(cursor.behind(2));
      // "Reach level 2. Then rest" and "(or 2) more" must keep their numbers.
      const unmistakable =
        (found.mark !== "." || /\D/.test(found.label)) && !/\([^)]*$/.test(cursor.behind(80));
      if (found.label === expected) return (afterStop || unmistakable) && take(found);
      return found.label === "1" && afterStop && (yield* secondItemFollows()) && take(found);
    },
  };
}
