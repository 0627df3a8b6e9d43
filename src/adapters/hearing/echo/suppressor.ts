import { FRAME_SAMPLES } from "../../../protocol/audio-frames.ts";
import { BANDS, type Bands, bandsOf, FIRST_HISS_BAND, powerByBand, withGains } from "./bands.ts";

export interface Cleaned {
  samples: Float32Array;
  /** Nothing in the frame is louder than our echo and the room's noise explain. */
  onlyEcho: boolean;
  /** Someone else is saying an "s" or a "sh". */
  sibilant: boolean;
}

export interface EchoHints {
  /** The power of what we played that may be arriving now. */
  source: Bands;
  /** Echo that is expected whatever has been measured. */
  doubt?: Bands;
  /** The share of `source` assumed to arrive in a band that has not been measured yet. */
  assumedLeak: number;
  /** The largest share that is believed, once the echo stands clear of the noise. */
  mostLeak: number;
}

/** How far above the expected echo and noise a band's power must be to count as someone else's. */
const ECHO_MARGIN = 8;
const NOISE_MARGIN = 4;
/** The share of a frame's power that must be someone else's, for a voice and for a hiss. */
const PLAYER_SHARE = 0.3;
const HISS_SHARE = 0.4;
/** A word's quiet sounds follow its loud ones, but one loud frame alone may be a flare of our echo. */
const HOLD_FRAMES = { first: 2, confirmed: 6 };
/** A small speaker distorts, which spills this share of a band into its neighbours. */
const SPILL = 0.1;
const LEAK_MEMORY = 0.95;
/** Longer than the longest delay, so that an echo still on its way is not taken for none. */
const MEASURE_FRAMES = 20;
/** A band's power when a voice is just audible in it. */
const AUDIBLE = 0.05;
const NOISE_FRAMES = 48;
const LEAST_GAIN = { onlyEcho: 0.03, underPlayer: 0.1 };

const unmeasured = () => Array.from({ length: BANDS }, () => ({ arrived: 0, played: 0, frames: 0 }));
const sum = <Item>(items: Item[], amountOf: (item: Item) => number) =>
  items.reduce((total, item) => total + amountOf(item), 0);

/** Turns down what is left of the echo, band by band, and says whether anyone else is audible. */
export class Suppressor {
  readonly #recent: Bands[] = [];
  #leaks = unmeasured();
  #previous: Float32Array = new Float32Array(FRAME_SAMPLES);
  #heldFrames = 0;

  forgetLeak(): void {
    this.#leaks = unmeasured();
    this.#heldFrames = 0;
  }

  suppress(frame: Float32Array, hints: EchoHints): Cleaned {
    const bands = this.#weigh(powerByBand(frame), hints);
    const total = sum(bands, ({ heard }) => heard);
    const expected = sum(bands, ({ echo }) => echo);
    const unexplained = sum(bands, ({ heard, ceiling }) => Math.max(0, heard - ceiling));
    const hiss = sum(bands.slice(FIRST_HISS_BAND), ({ heard, ceiling }) => Math.max(0, heard - 2 * ceiling));

    if (unexplained > PLAYER_SHARE * Math.max(total, expected)) {
      this.#heldFrames = this.#heldFrames > 0 ? HOLD_FRAMES.confirmed : HOLD_FRAMES.first;
    } else this.#heldFrames = Math.max(0, this.#heldFrames - 1);
    // An echo far below the room's noise, as with headphones, is left alone.
    const echoMatters = expected * ECHO_MARGIN > sum(bands, ({ noise }) => noise) / 10;
    const onlyEcho = this.#heldFrames === 0 && echoMatters;

    for (const { leak, played, echo, heard, noise } of bands) {
      if (played < AUDIBLE) continue;
      const above = Math.max(0, heard - 2 * noise);
      // While someone talks the estimate may only creep up: enough to recover, should that be us.
      leak.arrived = leak.arrived * LEAK_MEMORY + (this.#heldFrames > 0 ? Math.min(above, 2 * echo) : above);
      leak.played = leak.played * LEAK_MEMORY + played;
      leak.frames++;
    }

    const gains = Float64Array.from(bands, ({ heard, echo, noise }) => {
      if (!onlyEcho) return Math.max(LEAST_GAIN.underPlayer, 1 - echo / (heard + 1e-12));
      // Down to the room's noise and no further: noise that comes and goes sounds like speech.
      return Math.max(LEAST_GAIN.onlyEcho, Math.min(1, Math.sqrt(noise / (heard + 1e-12))));
    });
    const samples = withGains(this.#previous, frame, gains);
    this.#previous = frame;
    return { samples, onlyEcho, sibilant: !onlyEcho && hiss > HISS_SHARE * total };
  }

  /** Sets what each band holds beside what our echo and the room's noise would put there. */
  #weigh(power: Bands, { source, doubt, assumedLeak, mostLeak }: EchoHints) {
    const noises = this.#noiseAfter(power);
    return this.#leaks.map((leak, band) => {
      const played = (source[band] ?? 0) + SPILL * ((source[band - 1] ?? 0) + (source[band + 1] ?? 0));
      const noise = noises[band] ?? 0;
      // Hearing nothing proves only that the echo was under the noise.
      const share = leak.frames < MEASURE_FRAMES ? assumedLeak : (leak.arrived + 2 * noise) / leak.played;
      const leaked = Math.min(share * played, Math.max(mostLeak * played, NOISE_MARGIN * noise));
      // The filter's doubt is already a generous figure, so it gets only part of the margin.
      const echo = leaked + (doubt?.[band] ?? 0) / 4;
      const ceiling = ECHO_MARGIN * echo + NOISE_MARGIN * noise;
      return { leak, played, echo, noise, ceiling, heard: power[band] ?? 0 };
    });
  }

  /** Speech has gaps and noise has none; steady noise averages about three times its quietest frame. */
  #noiseAfter(power: Bands): Bands {
    this.#recent.unshift(power);
    this.#recent.splice(NOISE_FRAMES);
    return bandsOf((band) => 3 * Math.min(...this.#recent.map((past) => past[band] ?? 0)));
  }
}
