/** Decides when the player has finished. All times are audio time, so a recording behaves as a microphone does. */
import { FRAME_MS } from "../protocol/audio-frames.ts";

export interface TurnTuning {
  /** Speech starts above this probability and lasts until it falls under `speechOff`. */
  speechOn: number;
  speechOff: number;
  /** Multiplies every wait. Infinite while the talk key is held. */
  patience: number;
  /** A reply is being drafted and has nothing to say yet, so waiting on costs the player nothing. */
  drafting?: boolean;
}

/** One loud frame is a click; two in a row may be a word. */
const ONSET_MS = 2 * FRAME_MS;
/** The detector already holds on through the gaps inside a word, and lets go about 90 ms after the last sound. */
const ANALYSE_AFTER_MS = 2 * FRAME_MS;
/** A monologue is answered in parts, so that memory and transcription time stay bounded. */
const LONGEST_TURN_MS = 60_000;

export type Verdict = "finished" | "likely" | "unsure" | "unfinished" | "no_words";

/** The silence that ends a turn, by what the words and the tone suggest. */
const WAIT_MS: Record<Verdict, number> = {
  finished: 192,
  likely: 704,
  unsure: 1_000,
  unfinished: 2_000,
  no_words: 300,
};

export type EndOfTurn =
  | { phase: "quiet"; onsetMs: number }
  | { phase: "speaking"; startMs: number; endMs: number }
  | {
      phase: "paused";
      startMs: number;
      endMs: number;
      onsetMs: number;
      verdict?: Verdict;
      released: boolean;
    };

export type TurnSignal =
  | { type: "frame"; speech: number }
  | { type: "verdict"; endMs: number; verdict: Verdict }
  | { type: "release" }
  /** The tuning has changed between two frames. */
  | { type: "retuned" };

export type TurnEffect =
  | { type: "start"; startMs: number }
  | { type: "analyse"; startMs: number; endMs: number }
  | { type: "resume" }
  | { type: "commit" }
  | { type: "discard" };

export const QUIET: EndOfTurn = { phase: "quiet", onsetMs: 0 };

type Step = [EndOfTurn, TurnEffect[]];
type Paused = Extract<EndOfTurn, { phase: "paused" }>;

function pause({ startMs, endMs }: { startMs: number; endMs: number }, released: boolean): Step {
  return [{ phase: "paused", startMs, endMs, onsetMs: 0, released }, [{ type: "analyse", startMs, endMs }]];
}

function settle(state: Paused, nowMs: number, tuning: TurnTuning): Step {
  if (!state.verdict) return [state, []];
  const waitMs = WAIT_MS[state.verdict === "finished" && tuning.drafting ? "likely" : state.verdict];
  const waitedOut = state.onsetMs === 0 && nowMs - state.endMs >= waitMs * tuning.patience;
  if (!state.released && !waitedOut) return [state, []];
  return [QUIET, [{ type: state.verdict === "no_words" ? "discard" : "commit" }]];
}

/** `nowMs` is the end of the latest frame. */
export function stepEndOfTurn(state: EndOfTurn, signal: TurnSignal, nowMs: number, tuning: TurnTuning): Step {
  if (signal.type === "release") {
    if (state.phase === "quiet") return [QUIET, []];
    return state.phase === "speaking"
      ? pause(state, true)
      : settle({ ...state, released: true }, nowMs, tuning);
  }
  if (signal.type === "retuned") return state.phase === "paused" ? settle(state, nowMs, tuning) : [state, []];
  if (signal.type === "verdict") {
    if (state.phase !== "paused" || state.endMs !== signal.endMs) return [state, []];
    return settle({ ...state, verdict: signal.verdict }, nowMs, tuning);
  }

  if (state.phase === "speaking") {
    const endMs = signal.speech >= tuning.speechOff ? nowMs : state.endMs;
    if (nowMs - state.startMs >= LONGEST_TURN_MS) return pause({ ...state, endMs }, true);
    return nowMs - endMs >= ANALYSE_AFTER_MS ? pause(state, false) : [{ ...state, endMs }, []];
  }
  if (state.phase === "paused" && state.released) return [state, []];

  const onsetMs = signal.speech >= tuning.speechOn ? state.onsetMs + FRAME_MS : 0;
  if (onsetMs < ONSET_MS) {
    return state.phase === "quiet"
      ? [{ ...state, onsetMs }, []]
      : settle({ ...state, onsetMs }, nowMs, tuning);
  }
  if (state.phase === "paused")
    return [{ phase: "speaking", startMs: state.startMs, endMs: nowMs }, [{ type: "resume" }]];
  const startMs = nowMs - onsetMs;
  return [{ phase: "speaking", startMs, endMs: nowMs }, [{ type: "start", startMs }]];
}

/** The middle of the sensitivity slider gives Silero's own thresholds. */
export function tuningFor(sensitivity: number, patience: number): TurnTuning {
  const speechOn = 0.85 - 0.7 * sensitivity;
  return { speechOn, speechOff: speechOn * 0.7, patience };
}
