import type { Clock } from "../core/clock.ts";
import { type BargeIn, type BargeInEvent, CLEAR, LONGEST_PAUSE_MS, stepBargeIn } from "./barge-in.ts";
import type { Performance } from "./stage.ts";
import { isFiller, isStopAmidEcho, judgeInterjection } from "./words/interjection.ts";

/** One stretch of sound from the microphone, set against the reply that it began over. */
export class Interruption {
  readonly #over: Performance;
  readonly #cancelDeadline: () => void;
  #state: BargeIn = CLEAR;

  constructor(over: Performance, clock: Clock) {
    this.#over = over;
    this.#cancelDeadline = clock.after(LONGEST_PAUSE_MS, () => this.end());
    this.#step({ type: "sound", audible: over.narration.audible });
  }

  lasts(forMs: number): void {
    this.#step({ type: "sound_lasts", forMs });
  }

  judge(text: string): "stop" | "words" | "nothing" {
    const { narration } = this.#over;
    const kind = judgeInterjection(text, narration.recentWords);
    if (kind === "stop" || kind === "words") return kind;
    // "Yes" over our question is the answer, and "right" before we have begun is the rest of a sentence.
    const meant = kind === "backchannel" && !isFiller(text) && (narration.asking || !narration.begun);
    return meant ? "words" : "nothing";
  }

  isStopAmidEcho(text: string): boolean {
    return isStopAmidEcho(text, this.#over.narration.recentWords);
  }

  cutOff(): void {
    this.#cancelDeadline();
    this.#step({ type: "words" });
  }

  /** Lets the reply go on, unless it was cut off. */
  end(): void {
    this.#cancelDeadline();
    this.#step({ type: "no_words" });
  }

  #step(event: BargeInEvent): void {
    const [state, actions] = stepBargeIn(this.#state, event);
    this.#state = state;
    for (const action of actions) {
      if (action === "stop") this.#over.cancel();
      else this.#over.narration.control(action);
    }
  }
}
