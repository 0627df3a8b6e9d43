import { Stopwatch } from "../core/stopwatch.ts";
import type { Announcement } from "../protocol/speech.ts";
import { type Floor, type FloorEvent, OPEN_FLOOR, stepFloor } from "./floor.ts";
import { Narration, type Speaker } from "./narration.ts";
import type { TurnParts } from "./turn-parts.ts";

/** A reply or an announcement. */
export interface Performance {
  id: number;
  narration: Narration;
  cancel(): void;
  done: Promise<void>;
}

export interface StageHooks {
  speaker(): Speaker | undefined;
  changed(): void;
  fail(error: unknown): void;
}

/** Far more than could be spoken before they expire. */
const MOST_WAITING = 20;
/** The room is still ringing for this long after a reply. */
export const ROOM_TAIL_MS = 300;

/** Runs the floor: holds whatever is being spoken now, and the announcements that wait for it to end. */
export class Stage {
  current: Performance | undefined;
  readonly #parts: TurnParts;
  readonly #hooks: StageHooks;
  readonly #waiting = new Map<number, string>();
  #floor: Floor = OPEN_FLOOR;
  #lastId = 0;
  #ended: { words: string; atMs: number } | undefined;

  constructor(parts: TurnParts, hooks: StageHooks) {
    this.#parts = parts;
    this.#hooks = hooks;
  }

  get playerSpeaking(): boolean {
    return this.#floor.playerSpeaking;
  }

  /** The last words of a statement that has only just ended, whose echo may still come in. */
  get ringing(): string | undefined {
    const ended = this.#ended;
    return ended && this.#parts.clock.now() - ended.atMs <= ROOM_TAIL_MS ? ended.words : undefined;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  setPlayerSpeaking(speaking: boolean): void {
    this.#step({ type: "player", speaking });
  }

  /** A reply never waits: whatever was being spoken is cut off. */
  reply(performance: Performance): void {
    this.#step({ type: "reply", id: performance.id }, performance);
  }

  /** False when too many are waiting already. */
  announce({ text, kind, expires_in_seconds }: Announcement): boolean {
    if (this.#waiting.size >= MOST_WAITING) return false;
    const id = this.nextId();
    this.#waiting.set(id, text);
    this.#step({
      type: "claim",
      claim: { id, kind, expiresAtMs: this.#parts.clock.now() + expires_in_seconds * 1000 },
    });
    return true;
  }

  #step(event: FloorEvent, reply?: Performance): void {
    const [floor, effects] = stepFloor(this.#floor, event, this.#parts.clock.now());
    this.#floor = floor;
    for (const { type, id } of effects) {
      if (type === "revoke") this.current?.cancel();
      if (type === "grant") this.#begin(this.#read(id, this.#waiting.get(id) ?? ""));
      this.#waiting.delete(id);
    }
    if (reply) this.#begin(reply);
    this.#hooks.changed();
  }

  #begin(performance: Performance): void {
    this.current = performance;
    void performance.done.then(() => {
      // A quick answer to a question is often in the question's own words.
      const { asking, recentWords } = performance.narration;
      this.#ended = asking ? undefined : { words: recentWords, atMs: this.#parts.clock.now() };
      if (this.current === performance) this.current = undefined;
      this.#step({ type: "release", id: performance.id });
    });
  }

  #read(id: number, text: string): Performance {
    const controller = new AbortController();
    const narration = new Narration({
      ...this.#parts,
      id,
      speaker: this.#hooks.speaker(),
      stopwatch: new Stopwatch(this.#parts.clock),
      signal: controller.signal,
      onProgress: this.#hooks.changed,
      onSilenced: this.#hooks.fail,
    });
    narration.commit();
    narration.push(text);
    return { id, narration, cancel: () => controller.abort(), done: narration.finish() };
  }
}
