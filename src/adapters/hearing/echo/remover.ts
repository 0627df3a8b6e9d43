import { FRAME_SAMPLES, type MicFrame } from "../../../protocol/audio-frames.ts";
import { type Bands, bandsOf, powerByBand, sumByBand } from "./bands.ts";
import { Canceller, ROOM_FRAMES } from "./canceller.ts";
import { DelayFinder, SEARCH_FRAMES } from "./delay-finder.ts";
import { BLOCK, dot, type Spectrum, spectrumOf } from "./spectrum.ts";
import { type Cleaned, Suppressor } from "./suppressor.ts";

/** After this long without playback, the last echo has died away. */
const RING_FRAMES = SEARCH_FRAMES + 12;
/** A new filter first learns from this many past frames, so it works from its first frame. */
const REHEARSED_FRAMES = 8;
/** The filter starts this many samples before the strongest echo, which may not be the first. */
const LEAD = 96;
/** How much of its power a room's ring keeps from one frame to the next, at most. */
const RING = 0.55;
/** Delays closer than this many samples are one echo, which the filter follows by itself. */
const SAME_DELAY = 8;
/** The share of the echo that a new filter is assumed to miss, until that has been measured. */
const YOUNG_FILTER_LEAK = 0.05;
/** If no delay is found in this time, the echo is at most the -30 dB that a browser's canceller leaves. */
const WARY_FRAMES = SEARCH_FRAMES + 6;
const HIDDEN_LEAK = 1e-3;

/** The last frames of a stream, end to end. */
class Tape {
  readonly #samples = new Float32Array((SEARCH_FRAMES + ROOM_FRAMES + REHEARSED_FRAMES + 2) * FRAME_SAMPLES);

  add(frame: Float32Array | undefined): void {
    const last = this.#samples.length - FRAME_SAMPLES;
    this.#samples.copyWithin(0, FRAME_SAMPLES).fill(0, last);
    if (frame) this.#samples.set(frame, last);
  }

  /** `length` samples that ended `ago` samples ago. */
  read(length: number, ago = 0): Float32Array {
    const end = this.#samples.length - ago;
    return this.#samples.subarray(end - length, end);
  }
}

/**
 * Takes our own voice out of one microphone's stream, and never delays it. Until the echo's delay is found,
 * whatever could be an echo is turned down; from then on it is subtracted, and only the remains are.
 */
export class EchoRemover {
  readonly #mic = new Tape();
  readonly #played = new Tape();
  readonly #suppressor = new Suppressor();
  readonly #playedPowers: Bands[] = [];
  #finder = new DelayFinder();
  #path: { lag: number; gain: number; canceller: Canceller } | undefined;
  #ringing = bandsOf(() => 0);
  #framesSincePlayed = Number.POSITIVE_INFINITY;
  #framesPlaying = 0;

  /** Undefined when nothing has played lately, so that there is nothing to remove. */
  remove({ mic, played }: MicFrame): Cleaned | undefined {
    this.#framesSincePlayed = played?.some((sample) => sample !== 0) ? 0 : this.#framesSincePlayed + 1;
    if (this.#framesSincePlayed > RING_FRAMES) {
      this.#framesPlaying = 0;
      return undefined;
    }
    if (this.#framesPlaying++ === 0) this.#finder = new DelayFinder();
    this.#mic.add(mic);
    this.#played.add(played);
    this.#finder.add(mic, this.#played.read(BLOCK), this.#path ? "following" : "searching");
    this.#follow(this.#finder.find());

    if (!this.#path) {
      this.#playedPowers.unshift(powerByBand(this.#played.read(FRAME_SAMPLES)));
      this.#playedPowers.splice(SEARCH_FRAMES);
      return this.#suppressor.suppress(mic, {
        source: this.#ring(bandsOf((band) => Math.max(...this.#playedPowers.map((past) => past[band] ?? 0)))),
        assumedLeak: 1,
        mostLeak: this.#framesPlaying > WARY_FRAMES ? HIDDEN_LEAK : 1,
      });
    }
    const { lag, gain, canceller } = this.#path;
    const { samples, doubt } = canceller.cancel(mic, this.#blocks(lag));
    return this.#suppressor.suppress(samples, {
      source: this.#ring(powerByBand(this.#played.read(FRAME_SAMPLES, lag))),
      doubt: sumByBand((bin) => doubt[bin] ?? 0),
      assumedLeak: YOUNG_FILTER_LEAK * gain,
      mostLeak: 1,
    });
  }

  #ring(arriving: Bands): Bands {
    this.#ringing = this.#ringing.map((past, band) => Math.max(past * RING, arriving[band] ?? 0));
    return this.#ringing;
  }

  #blocks(ago: number): Spectrum[] {
    return Array.from({ length: ROOM_FRAMES }, (_, age) =>
      spectrumOf(this.#played.read(BLOCK, ago + age * FRAME_SAMPLES)),
    );
  }

  #follow(delay: number | undefined): void {
    if (delay === undefined) return;
    const lag = Math.max(0, delay - LEAD);
    if (this.#path && Math.abs(lag - this.#path.lag) < SAME_DELAY) return;
    const heard = this.#mic.read(REHEARSED_FRAMES * FRAME_SAMPLES);
    const source = this.#played.read(heard.length, lag);
    const gain = Math.min(2, dot(heard, heard) / (dot(source, source) + 1e-9));
    const canceller = new Canceller(2 * gain);
    for (let ago = REHEARSED_FRAMES * FRAME_SAMPLES; ago > 0; ago -= FRAME_SAMPLES) {
      canceller.cancel(this.#mic.read(FRAME_SAMPLES, ago), this.#blocks(lag + ago));
    }
    this.#path = { lag, gain, canceller };
    this.#suppressor.forgetLeak();
  }
}
