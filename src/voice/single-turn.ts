import { joinSounds, type Sound } from "../core/speech.ts";
import type { SpeechFrame } from "../protocol/audio-frames.ts";
import type { ToolUse } from "../protocol/chats.ts";
import type { Speaker } from "./narration.ts";
import { Turn } from "./turn.ts";
import type { TurnInput, TurnParts } from "./turn-parts.ts";

export interface SingleTurn {
  reply: string;
  spoken: string[];
  tools: ToolUse[];
  /** Absent when nothing was synthesised. */
  sound: Sound | undefined;
  problems: unknown[];
}

type Input = Omit<TurnInput, "id" | "speaker" | "overheard">;

/** One whole turn outside the live conversation. Its speech is collected, and counts as heard. */
export async function runSingleTurn(
  parts: TurnParts,
  input: Input,
  speak: boolean,
  signal: AbortSignal,
): Promise<SingleTurn> {
  const frames: SpeechFrame[] = [];
  const problems: unknown[] = [];
  const collector: Speaker = {
    recorded: true,
    play(frame) {
      frames.push(frame);
      queueMicrotask(() => turn.narration.played(frame.chunk, 0, true));
    },
    control() {},
  };
  const turn = new Turn(
    parts,
    { ...input, id: 0, overheard: false, speaker: speak ? collector : undefined },
    { show() {}, direct() {}, progress() {}, fail: (error) => problems.push(error) },
  );
  signal.throwIfAborted();
  signal.addEventListener("abort", () => turn.cancel());
  turn.commit();
  await turn.done;
  return {
    reply: turn.narration.heard,
    spoken: turn.narration.spoken,
    tools: turn.record.tools,
    sound: frames.length > 0 ? joinSounds(frames) : undefined,
    problems,
  };
}
