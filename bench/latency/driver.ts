import { setTimeout as sleep } from "node:timers/promises";
import type { Timings } from "../../src/protocol/timings.ts";
import { msOf } from "../support/recordings.ts";
import { Room } from "../support/room.ts";
import type { Clip } from "./clips.ts";
import type { StartSide } from "./side.ts";

export interface Outcome {
  clip: string;
  /** From the last speech sample to the first audible one. Absent when no answer came. */
  firstAudioMs?: number;
  /** The side ended the turn while the player had more to say. */
  cutShort: boolean;
  /** And it got as far as speaking. */
  spokeEarly: boolean;
  timings?: Timings;
}

/** What is being said now, which the stand-ins and the scripted model go by. */
export interface Cue {
  clip: Clip | undefined;
  startedAt: number;
}

/** -46 dBFS. */
const AUDIBLE = 0.005;
const GIVE_UP_MS = 20_000;
/** Longer than any side takes to treat the next speech as a new turn. */
const REST_MS = 1_200;
/** Lets playback be reported, without which a turn has no timings. */
const PLAY_MS = 100;
/** LiveKit does not listen during the first 3 s that it ever speaks. */
const WARM_UP_PLAY_MS = 4_000;

/** Plays every clip to one side in real time, after one that is not counted, to warm it. */
export async function measure(start: StartSide, clips: Clip[], cue: Cue): Promise<Outcome[]> {
  let outcome: Outcome = { clip: "", cutShort: false, spokeEarly: false };
  let endsAt = Number.POSITIVE_INFINITY;
  let turnIsWhole = false;
  let answered = () => {};

  await using side = await start({
    turnEnded() {
      turnIsWhole = performance.now() >= endsAt;
      outcome.cutShort ||= !turnIsWhole;
    },
    speech({ samples, sampleRate }) {
      const first = samples.findIndex((sample) => Math.abs(sample) > AUDIBLE);
      if (first < 0) return;
      // An answer to half of the words is no answer, however early it comes.
      if (!turnIsWhole) outcome.spokeEarly = true;
      else {
        outcome.firstAudioMs ??= performance.now() + (first / sampleRate) * 1000 - endsAt;
        answered();
      }
    },
    timings(timings) {
      outcome.timings = timings;
    },
  });
  using room = new Room((frame) => side.hear(frame));

  const outcomes: Outcome[] = [];
  for (const clip of [...clips.slice(0, 1), ...clips]) {
    outcome = { clip: clip.name, cutShort: false, spokeEarly: false };
    const startedAt = room.say(clip.samples);
    Object.assign(cue, { clip, startedAt });
    endsAt = startedAt + clip.endMs;
    turnIsWhole = false;
    await new Promise<void>((resolve) => {
      answered = resolve;
      setTimeout(resolve, clip.endMs + GIVE_UP_MS).unref();
    });
    await sleep(
      Math.max(
        outcomes.length === 0 ? WARM_UP_PLAY_MS : PLAY_MS,
        startedAt + msOf(clip.samples.length) - performance.now(),
      ),
    );
    await side.reset();
    await sleep(REST_MS);
    outcomes.push(outcome);
  }
  return outcomes.slice(1);
}
