import type { Clock } from "../core/clock.ts";
import { startsAwake } from "./attention.ts";
import type { VoiceSettings } from "./settings.ts";

/** Awake or asleep, and the follow-up window that ends in sleep when nobody is talking. */
export class Wakefulness {
  #awake: boolean;
  #idle = true;
  #calledAtMs: number | undefined;
  #windowEndsAtMs: number | undefined;
  #cancelWindow = () => {};
  readonly #clock: Clock;
  readonly #settings: () => VoiceSettings;
  readonly #onChange: (awake: boolean, chime: boolean) => void;

  constructor(
    clock: Clock,
    settings: () => VoiceSettings,
    onChange: (awake: boolean, chime: boolean) => void,
  ) {
    this.#clock = clock;
    this.#settings = settings;
    this.#onChange = onChange;
    this.#awake = startsAwake(settings());
  }

  get awake(): boolean {
    return this.#awake;
  }

  /** The player has just called us, so the next words are ours whatever they sound like. */
  get called(): boolean {
    const sinceMs = this.#clock.now() - (this.#calledAtMs ?? Number.NEGATIVE_INFINITY);
    return this.#awake && sinceMs <= this.#settings().follow_up_seconds * 1000;
  }

  /** The wake phrase or button. It chimes even when awake, since the player is waiting for that. */
  call(): void {
    this.#awake = true;
    this.#calledAtMs = this.#clock.now();
    this.renew();
    this.#onChange(true, true);
  }

  /** The words that followed the call have been taken. */
  answered(): void {
    this.#calledAtMs = undefined;
  }

  /** `quietly` leaves out the chime, for when a reply is about to say as much. */
  set(awake: boolean, { quietly = false } = {}): void {
    const changed = awake !== this.#awake;
    this.#awake = awake;
    this.renew();
    if (changed) this.#onChange(awake, !quietly);
  }

  /** Starts the window afresh once it is quiet. Talk that was not for us does not, or it would never close. */
  renew(): void {
    this.#windowEndsAtMs = undefined;
    this.#arm();
  }

  /** The window cannot close while anyone is speaking or a reply is on its way. */
  setIdle(idle: boolean): void {
    if (idle === this.#idle) return;
    this.#idle = idle;
    this.#arm();
  }

  close(): void {
    this.setIdle(false);
  }

  #arm(): void {
    this.#cancelWindow();
    if (!this.#awake || !this.#idle || startsAwake(this.#settings())) return;
    this.#windowEndsAtMs ??= this.#clock.now() + this.#settings().follow_up_seconds * 1000;
    this.#cancelWindow = this.#clock.after(Math.max(0, this.#windowEndsAtMs - this.#clock.now()), () =>
      this.set(false),
    );
  }
}
