import { asFault } from "../core/fault.ts";
import type { Problem } from "../protocol/common.ts";

export const UNSPOKEN_LANGUAGE = "unspoken_language";
export const SPEECH_OFF = "speech_off";

/** A reply that is shown and not spoken, for a reason that the player chose or can live with, is only a notice. */
export function problemOf(error: unknown): Problem {
  const { code, message } = asFault(error);
  return {
    code,
    detail: message,
    severity: code === UNSPOKEN_LANGUAGE || code === SPEECH_OFF ? "notice" : "error",
  };
}
