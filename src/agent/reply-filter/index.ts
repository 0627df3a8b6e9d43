import { createBareCallReader, parseCallSource } from "./bare-calls.ts";
import { type WrittenCall, writtenCall } from "./call-shapes.ts";
import { readCue } from "./cues.ts";
import { readMarkedCalls } from "./marked-calls.ts";
import { readLabelledCalls, readToolTag } from "./named-calls.ts";
import {
  REASONING_CLOSERS,
  seesCloser,
  streamReasoning,
  TAG_START,
  takeReasoningOpener,
  takeUnopenedReasoning,
} from "./reasoning.ts";
import type { ReplyPart } from "./reply-part.ts";
import { type Reading, ReplyStream } from "./reply-stream.ts";
import { ShownText } from "./shown-text.ts";
import { STAY_SILENT, takeSilence } from "./silence.ts";
import { HARMONY_ENDS, takeHarmonyHeader, takeTemplateToken } from "./template-tokens.ts";

export type { ReplyPart };
export { STAY_SILENT };

export interface FilterOptions {
  /** Holds the reply back until a tag closes its reasoning. If none does, it is all answer. */
  startsInReasoning?: boolean;
  /** A reply that is only a direction such as `*stays silent*` becomes a call of that tool. */
  mayStaySilent?: boolean;
}

export interface ReplyFilter {
  push(text: string): ReplyPart[];
  /** Settles whatever was held back. A filter serves one model response. */
  end(): ReplyPart[];
}

/**
 * Separates what a model says from the reasoning, cues and tool calls that it writes into the same
 * stream. Only calls to `toolNames` come out; broken calls and calls to other tools are dropped.
 */
export function createReplyFilter(toolNames: readonly string[], options: FilterOptions = {}): ReplyFilter {
  const stream = new ReplyStream();
  const shown = new ShownText();
  const bareCalls = createBareCallReader(stream, toolNames);
  let hasReasoned = false;

  function recover(calls: WrittenCall[] | undefined): ReplyPart[] | undefined {
    return calls?.flatMap((call) => {
      const name = toolNames.find((tool) => tool.toLowerCase() === call.name.toLowerCase());
      return name && call.args !== undefined ? [{ type: "tool_call", name, args: call.args }] : [];
    });
  }

  const reason = (closers: readonly string[]) =>
    streamReasoning(stream, closers, (text) => shown.remove([{ type: "reasoning", text }]));

  function* readTag(): Reading<ReplyPart[] | undefined> {
    const opener = yield* stream.attempt(takeReasoningOpener(stream));
    if (opener) {
      hasReasoned = true;
      yield* reason([opener.replace(/^./, "$&/"), ...REASONING_CLOSERS]);
      return [];
    }
    if (!hasReasoned && (yield* seesCloser(stream))) {
      hasReasoned = true;
      return [{ type: "unopened_reasoning" }];
    }
    const header = yield* takeHarmonyHeader(stream);
    if (header?.recipient) {
      const source = yield* stream.takeUntil(HARMONY_ENDS);
      return recover([writtenCall(header.recipient, parseCallSource(source.trim() || "{}"))]);
    }
    if (header?.isReasoning) yield* reason(HARMONY_ENDS);
    if (header) return [];
    return (
      recover(yield* readMarkedCalls(stream, bareCalls)) ??
      recover(yield* stream.attempt(readToolTag(stream, toolNames))) ??
      ((yield* stream.attempt(takeTemplateToken(stream))) ? [] : undefined)
    );
  }

  function* readUntaggedCalls(character: string): Reading<WrittenCall[] | undefined> {
    if (options.mayStaySilent && shown.isEmpty && (yield* stream.attempt(takeSilence(stream)))) {
      return [writtenCall(STAY_SILENT, {})];
    }
    const mayBeLabel = /[ATf]/.test(character) && !/\w/.test(stream.previous);
    return (
      (mayBeLabel ? yield* stream.attempt(readLabelledCalls(stream, bareCalls)) : undefined) ??
      (yield* bareCalls.read(shown.isEmpty))
    );
  }

  function* readReply(): Reading<void> {
    const reasoning = options.startsInReasoning && (yield* stream.attempt(takeUnopenedReasoning(stream)));
    if (reasoning) shown.remove([{ type: "reasoning", text: reasoning }]);
    for (let character = yield* stream.peek(); character; character = yield* stream.peek()) {
      const removed =
        (character === "[" ? yield* stream.attempt(readCue(stream)) : undefined) ??
        (TAG_START.test(character) ? yield* readTag() : undefined) ??
        recover(yield* readUntaggedCalls(character));
      if (removed) shown.remove(removed);
      else shown.show(yield* stream.next());
    }
  }

  const reading = readReply();
  return {
    push(text) {
      stream.append(text);
      reading.next();
      return shown.drain();
    },
    end() {
      stream.end();
      reading.next();
      return shown.drain();
    },
  };
}
