import { createReplyFilter, type FilterOptions, type ReplyFilter, type ReplyPart } from "./index.ts";
import { REASONING_CLOSERS } from "./reasoning.ts";

/**
 * Some servers' templates open the reasoning block themselves, so that only its closing tag is streamed.
 * This learns it from one reply, and holds the next ones back until that tag.
 */
export class ReasoningHabit {
  #startsInReasoning = false;

  /** For when the server turns out to send reasoning apart from the text. */
  forget(): void {
    this.#startsInReasoning = false;
  }

  createFilter(toolNames: readonly string[], options: FilterOptions = {}): ReplyFilter {
    let filter: ReplyFilter | undefined;
    let closed = false;
    const noted = (parts: ReplyPart[]) => {
      if (parts.some((part) => part.type === "unopened_reasoning")) this.#startsInReasoning = closed = true;
      return parts;
    };
    return {
      push: (text) => {
        if (!filter && !text.trim()) return [];
        filter ??= createReplyFilter(toolNames, {
          ...options,
          startsInReasoning: this.#startsInReasoning || REASONING_CLOSERS.some((tag) => text.includes(tag)),
        });
        return noted(filter.push(text));
      },
      end: () => {
        // A response with no text says nothing about the habit.
        if (!filter) return [];
        const parts = noted(filter.end());
        if (!closed) this.forget();
        return parts;
      },
    };
  }
}
