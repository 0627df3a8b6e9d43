import type { Media } from "../core/database.ts";
import type { Ear, Transcriber } from "../core/speech.ts";
import { FRAME_SAMPLES, type MicFrame } from "../protocol/audio-frames.ts";
import type { ServerMessage } from "../protocol/socket.ts";
import { startsAwake } from "./attention.ts";
import type { Conversation } from "./conversation.ts";
import { tuningFor } from "./end-of-turn.ts";
import { Listener, type ListenerEvent } from "./listener.ts";
import { SpokenInput, type SpokenTurn } from "./spoken-input.ts";
import { ROOM_TAIL_MS } from "./stage.ts";
import type { TurnParts } from "./turn-parts.ts";
import { Wakefulness } from "./wakefulness.ts";
import { isWordless } from "./words/wordless.ts";

export interface MicrophoneParts extends Pick<TurnParts, "agent" | "settings" | "clock"> {
  conversation: Conversation;
  ear: Ear;
  transcriber: Transcriber;
  /** Only the meter and the transcript are shown; nothing becomes a turn. */
  testing: boolean;
  encode(samples: Float32Array): Media;
  show(message: ServerMessage): void;
  /** Whether any window shows the live meter. */
  monitored(): boolean;
  changed(): void;
  /** Asks the window to close the microphone. */
  shut(): void;
}

/** In a quiet room, waking the worker costs more than the detection does. */
const IDLE_BATCH_FRAMES = 8;
/** Half a minute of audio. Frames that come faster than they can be heard are dropped past it. */
const MOST_FRAMES_BEHIND = 1_000;
/** Frames stop when a microphone is unplugged; what was said until then still counts. */
const FRAMES_STOPPED_MS = 1_500;
const SILENCE = new Float32Array(FRAME_SAMPLES);

/** An open microphone: feeds the listener, and hands each stretch of speech to a `SpokenInput`. */
export class Microphone {
  readonly wakefulness: Wakefulness;
  readonly #parts: MicrophoneParts;
  readonly #listener: Listener;
  #batch: MicFrame[] = [];
  #framesBehind = 0;
  #lastFrameAtMs = 0;
  #deafUntilMs = 0;
  #cancelStallCheck = () => {};
  #presses = 0;
  /** Stays up until the frames from before the key's release have been heard. */
  #held = false;
  #heardSincePress = false;
  #failing = false;
  #input: SpokenInput | undefined;
  #last: SpokenTurn | undefined;

  constructor(parts: MicrophoneParts) {
    this.#parts = parts;
    this.wakefulness = new Wakefulness(parts.clock, parts.settings, (awake, chime) => {
      if (awake) this.#claimSpeech();
      else this.#last = undefined;
      if (chime) parts.show({ type: "chime", name: awake ? "wake" : "sleep" });
      parts.changed();
    });
    this.#listener = new Listener({
      ...parts,
      tuning: () => this.#tuning(),
      judge: (text, soundMs) =>
        this.#input ? this.#input.judge(text) : isWordless(text, soundMs) ? "no_words" : undefined,
      wantsPartials: () => parts.monitored() || this.#input?.interrupting === true,
      emit: (event) => this.#take(event),
    });
  }

  push(frame: MicFrame): void {
    const { settings, conversation, clock, testing, monitored } = this.#parts;
    const { handsfree_mode: mode, half_duplex } = settings();
    const listening = this.#held || testing || (mode !== "push_to_talk" && mode !== "typing");
    if (!listening || this.#framesBehind >= MOST_FRAMES_BEHIND) return;
    this.#lastFrameAtMs = clock.now();
    if (half_duplex && conversation.stage.current?.narration.audible)
      this.#deafUntilMs = this.#lastFrameAtMs + ROOM_TAIL_MS;
    this.#batch.push(!this.#held && this.#lastFrameAtMs < this.#deafUntilMs ? { mic: SILENCE } : frame);
    const idle = this.#listener.quiet && !conversation.stage.current && !this.#held && !monitored();
    if (!idle || this.#batch.length >= IDLE_BATCH_FRAMES) this.#flush();
  }

  /** The talk key. Pressing it cuts off a reply at once, since the player plainly wants the floor. */
  talk(pressed: boolean): void {
    const { conversation, testing, show } = this.#parts;
    if (pressed) {
      this.#presses++;
      this.#held = true;
      this.#heardSincePress = this.#input !== undefined;
      this.#failing = false;
      this.#claimSpeech();
      if (!testing) conversation.stop();
      return;
    }
    const press = this.#presses;
    void this.#release().then(() => {
      if (press !== this.#presses || !this.#held) return;
      this.#held = false;
      if (this.#heardSincePress || this.#failing) return;
      const detail =
        "No speech was heard. Hold the button while you talk, or pick another microphone in Settings.";
      show({ type: "problem", code: "nothing_heard", detail, severity: "notice" });
    });
  }

  /** For the sleep phrase and the tool. Where nothing could wake it again, the microphone is closed. */
  sleep({ quietly = false } = {}): void {
    const settings = this.#parts.settings();
    this.#last = undefined;
    this.wakefulness.set(false, { quietly });
    const wakesByVoice =
      !startsAwake(settings) || (settings.handsfree_mode === "handsfree" && settings.wake_word_enabled);
    if (!wakesByVoice) this.#parts.shut();
  }

  close(): void {
    this.#listener.close();
    this.wakefulness.close();
  }

  /** The player turned to us in mid-speech. What was said asleep is closed off, so that it stays here. */
  #claimSpeech(): void {
    if (this.#input?.begunAsleep) void this.#release();
    else this.#input?.address();
  }

  #tuning() {
    const { mic_sensitivity, patience } = this.#parts.settings();
    const tuning = tuningFor(mic_sensitivity, this.#held ? Number.POSITIVE_INFINITY : patience);
    return { ...tuning, drafting: this.#input?.drafting };
  }

  #flush(): void {
    const frames = this.#batch;
    if (frames.length === 0) return;
    this.#batch = [];
    this.#framesBehind += frames.length;
    void this.#listener.push(frames).then(() => {
      this.#framesBehind -= frames.length;
    });
  }

  #release(): Promise<void> {
    this.#flush();
    return this.#listener.release();
  }

  #watchForStall(): void {
    const { clock } = this.#parts;
    this.#cancelStallCheck = clock.after(FRAMES_STOPPED_MS, () => {
      if (clock.now() - this.#lastFrameAtMs >= FRAMES_STOPPED_MS) void this.#release();
      else this.#watchForStall();
    });
  }

  #start(continues: boolean): void {
    const { conversation, testing } = this.#parts;
    this.#heardSincePress = true;
    this.#watchForStall();
    if (testing) return;
    const last =
      this.#last?.turn === conversation.turn && !this.#last?.turn.cancelled ? this.#last : undefined;
    // However long the gap, a question that has had no answer yet is still being asked.
    const unanswered =
      this.wakefulness.awake &&
      conversation.stage.current?.id === last?.turn.input.id &&
      !last?.turn.narration.begun;
    this.#input = new SpokenInput(
      {
        ...this.#parts,
        wakefulness: this.wakefulness,
        sleep: () => this.sleep(),
        drafted: () => this.#listener.retune(),
      },
      {
        addressed: this.#held || this.wakefulness.called,
        completes: !this.#held && (continues || unanswered) ? last : undefined,
      },
    );
  }

  #take(event: ListenerEvent): void {
    const { show, monitored, conversation } = this.#parts;
    switch (event.type) {
      case "frame":
        if (monitored()) show({ type: "meter", speech: event.speech, threshold: this.#tuning().speechOn });
        if (event.speakingForMs !== undefined) this.#input?.lasts(event.speakingForMs);
        return;
      case "started":
        this.#start(event.continues);
        return;
      case "partial":
        if (monitored() && event.text) show({ type: "heard", text: event.text, outcome: "partial" });
        this.#input?.partial(event.text);
        return;
      case "paused":
        this.#failing = false;
        this.#input?.paused(event.utterance, event.verdict);
        return;
      case "resumed":
        this.#input?.resumed();
        return;
      case "failed":
        // A missing model fails on every frame; once is enough until something works again.
        if (!this.#failing) conversation.report(event.error);
        this.#failing = true;
        return;
      default:
        this.#finish(event.type === "ended" ? event.utterance : undefined);
    }
  }

  #finish(utterance: SpokenTurn["utterance"] | undefined): void {
    const { show, monitored } = this.#parts;
    const input = this.#input;
    this.#input = undefined;
    this.#cancelStallCheck();
    if (!utterance) {
      input?.close();
      if (monitored()) show({ type: "heard", text: "", outcome: "ignored" });
    } else if (input) {
      if (!input.begunAsleep) this.wakefulness.answered();
      this.#last = input.ended(utterance);
    } else show({ type: "heard", text: utterance.text, outcome: "test" });
  }
}
