import type { PlaybackAction } from "../protocol/socket.ts";

/** A cough is shorter than this, and "stop" must have silenced us within half a second of its start. */
const PAUSE_AFTER_MS = 224;
/** A sound that goes on this long with no word in it is the room, and the reply carries on over it. */
export const LONGEST_PAUSE_MS = 6_000;

export type BargeIn = { phase: "clear" } | { phase: "ducked" } | { phase: "paused" };

export type BargeInEvent =
  /** `audible` is whether any of the reply has been played yet. */
  | { type: "sound"; audible: boolean }
  | { type: "sound_lasts"; forMs: number }
  | { type: "words" }
  | { type: "no_words" };

export const CLEAR: BargeIn = { phase: "clear" };

/** A cough pauses the reply; only words end it. */
export function stepBargeIn(state: BargeIn, event: BargeInEvent): [BargeIn, PlaybackAction[]] {
  switch (event.type) {
    case "sound":
      if (state.phase !== "clear") return [state, []];
      // A reply that has not begun must not begin over the player, however softly.
      return event.audible ? [{ phase: "ducked" }, ["duck"]] : [{ phase: "paused" }, ["pause"]];
    case "sound_lasts":
      return state.phase === "ducked" && event.forMs >= PAUSE_AFTER_MS
        ? [{ phase: "paused" }, ["pause"]]
        : [state, []];
    case "words":
      return [CLEAR, ["stop"]];
    case "no_words":
      return [CLEAR, state.phase === "clear" ? [] : ["resume"]];
  }
}
