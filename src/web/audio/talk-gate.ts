import { FRAME_MS } from "../../protocol/audio-frames.ts";

/** People start to speak as they press, and let go on their last syllable. */
const PRE_ROLL_FRAMES = Math.round(300 / FRAME_MS);
const TAIL_FRAMES = Math.round(130 / FRAME_MS);

interface TalkOutput<Frame> {
  talk(pressed: boolean): void;
  frame(frame: Frame): void;
}

/** Push-to-talk. It counts frames, not time, because a hidden window's timers run late. */
export function createTalkGate<Frame>(output: TalkOutput<Frame>) {
  let recent: Frame[] = [];
  let framesLeft = 0;

  return {
    push(frame: Frame, held: boolean): void {
      if (held && framesLeft === 0) {
        output.talk(true);
        for (const earlier of recent) output.frame(earlier);
        recent = [];
      }
      if (held) framesLeft = TAIL_FRAMES + 1;
      if (framesLeft === 0) {
        recent = [...recent, frame].slice(-PRE_ROLL_FRAMES);
        return;
      }
      output.frame(frame);
      if (--framesLeft === 0) output.talk(false);
    },

    /** For when frames stop coming: a turn under way is ended. */
    reset(): void {
      if (framesLeft > 0) output.talk(false);
      framesLeft = 0;
      recent = [];
    },
  };
}
