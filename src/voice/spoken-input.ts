import type { Media } from "../core/database.ts";
import { wordsOf } from "../core/phrases.ts";
import { Stopwatch } from "../core/stopwatch.ts";
import { MIC_RATE } from "../protocol/audio-frames.ts";
import type { HeardOutcome, ServerMessage } from "../protocol/socket.ts";
import { attend, opensSleepPhrase } from "./attention.ts";
import type { Conversation } from "./conversation.ts";
import type { Verdict } from "./end-of-turn.ts";
import { Interruption } from "./interruption.ts";
import type { Turn } from "./turn.ts";
import type { TurnParts } from "./turn-parts.ts";
import { joinUtterances, type Utterance } from "./utterance.ts";
import type { Wakefulness } from "./wakefulness.ts";
import { isOnlyStop, judgeInterjection } from "./words/interjection.ts";
import { isWordless } from "./words/wordless.ts";

export interface SpokenInputParts extends Pick<TurnParts, "agent" | "settings" | "clock"> {
  conversation: Conversation;
  wakefulness: Wakefulness;
  encode(samples: Float32Array): Media;
  show(message: ServerMessage): void;
  /** The sleep phrase was said. */
  sleep(): void;
  /** `drafting` has become false. */
  drafted(): void;
}

/** A spoken turn, and the words of it that the next speech may complete. */
export interface SpokenTurn {
  turn: Turn;
  utterance: Utterance;
}

type Plan =
  | { type: "asleep" | "sleep" | "wake" | "stop" | "ignored" }
  | { type: "aside" | "turn"; words: string; addressed: boolean; trimmed: boolean };

/** Fewer words in mid-speech may yet become "a bit louder", which lets the reply go on. */
const WORDS_TO_CUT_OFF_EARLY = 6;
const LONGEST_JOINED_SAMPLES = 90 * MIC_RATE;

/** One stretch of the player's speech, from its first sound until it is acted on or dropped. */
export class SpokenInput {
  /** Only a wake phrase inside it can make any of it a request. */
  readonly begunAsleep: boolean;
  readonly #parts: SpokenInputParts;
  readonly #interruption: Interruption | undefined;
  readonly #releaseModel: () => void;
  readonly #completes: SpokenTurn | undefined;
  readonly #ringing: string | undefined;
  /** The talk key is down, or the wake phrase has just been said. */
  #addressed: boolean;
  #soundMs = 0;
  #mayDraft = false;
  #draft: SpokenTurn | undefined;
  #readyDraft: SpokenTurn | undefined;

  constructor(
    parts: SpokenInputParts,
    { addressed, completes }: { addressed: boolean; completes?: SpokenTurn },
  ) {
    const { agent, conversation, clock } = parts;
    this.#parts = parts;
    this.#addressed = addressed;
    this.#completes =
      completes && completes.utterance.samples.length < LONGEST_JOINED_SAMPLES ? completes : undefined;
    this.begunAsleep = !this.#awake;
    this.#ringing = addressed ? undefined : conversation.stage.ringing;
    this.#releaseModel = agent.reserve();
    this.#interruption = conversation.stage.current && new Interruption(conversation.stage.current, clock);
    conversation.stage.setPlayerSpeaking(true);
    agent.mayDraft().then(
      (allowed) => {
        this.#mayDraft = allowed;
      },
      // The turn itself meets the same failure, and reports it.
      () => {},
    );
  }

  get interrupting(): boolean {
    return this.#interruption !== undefined;
  }

  /** Whether the model is still working towards a draft's first words. */
  get drafting(): boolean {
    return this.#draft !== undefined && this.#draft !== this.#readyDraft;
  }

  address(): void {
    this.#addressed = true;
    // A draft made until now was free to stay silent.
    this.resumed();
  }

  lasts(forMs: number): void {
    this.#soundMs = forMs;
    this.#interruption?.lasts(forMs);
  }

  /** A verdict for words that need no waiting on, that must not be drafted, or that are no words at all. */
  judge(text: string): Verdict | undefined {
    const { type } = this.#plan(text);
    if (type === "ignored") return "no_words";
    if (opensSleepPhrase(text, this.#parts.settings())) return "unfinished";
    return type === "stop" || type === "sleep" || type === "wake" ? "finished" : undefined;
  }

  partial(text: string): void {
    const enough = wordsOf(text).length >= WORDS_TO_CUT_OFF_EARLY && this.#plan(text).type === "turn";
    if (enough || this.#interruption?.judge(text) === "stop") this.#interruption?.cutOff();
  }

  paused(utterance: Utterance, verdict: Verdict): void {
    const plan = this.#plan(utterance.text);
    if (plan.type !== "ignored" && plan.type !== "asleep" && plan.type !== "aside")
      this.#interruption?.cutOff();
    if (plan.type !== "turn" || verdict === "unfinished" || !this.#mayDraft) return;
    const draft = this.#begin(utterance, plan);
    this.#draft = draft;
    // A tool does nothing until the commit, so there is nothing to wait for.
    if (this.#parts.conversation.route(plan.words, this.#overheard(plan)) !== "model")
      this.#readyDraft = draft;
    void draft.turn.narration.ready.then(() => {
      if (this.#draft !== draft) return;
      this.#readyDraft = draft;
      this.#parts.drafted();
    });
  }

  resumed(): void {
    this.#draft?.turn.cancel();
    this.#draft = undefined;
  }

  /** Acts on the finished speech, and returns its turn if it became one. */
  ended(utterance: Utterance): SpokenTurn | undefined {
    const { conversation, wakefulness, show, sleep } = this.#parts;
    const plan = this.#plan(utterance.text);
    const outcome: HeardOutcome = plan.type === "aside" || plan.type === "stop" ? "command" : plan.type;
    show({ type: "heard", text: utterance.text, outcome });
    let spoken: SpokenTurn | undefined;
    if (plan.type === "turn") spoken = this.#commit(utterance, plan);
    else if (plan.type === "aside") void conversation.aside(plan.words, this.#overheard(plan));
    else if (plan.type === "wake") wakefulness.call();
    else if (plan.type === "sleep") sleep();
    else if (plan.type === "stop") conversation.stop();
    this.close();
    return spoken;
  }

  close(): void {
    this.resumed();
    this.#interruption?.end();
    this.#releaseModel();
    this.#parts.conversation.stage.setPlayerSpeaking(false);
  }

  get #awake(): boolean {
    return this.#parts.wakefulness.awake || this.#addressed || this.#completes !== undefined;
  }

  #overheard({ addressed }: { addressed: boolean }): boolean {
    return !(addressed || this.#addressed || this.#parts.settings().hear_everything);
  }

  #saysNothing(text: string): boolean {
    const lateEcho = this.#ringing !== undefined && judgeInterjection(text, this.#ringing) === "echo";
    return lateEcho || isWordless(text, this.#soundMs);
  }

  #plan(text: string): Plan {
    const { conversation, settings } = this.#parts;
    const interjection = this.#interruption?.judge(text);
    if (interjection === "nothing" || (interjection !== "stop" && this.#saysNothing(text)))
      return { type: "ignored" };
    const attention = attend(text, this.#awake && !this.begunAsleep, settings());
    if (attention.type === "asleep" && interjection === "stop") return { type: "stop" };
    if (attention.type !== "request") return attention;
    if (isOnlyStop(attention.words) || this.#interruption?.isStopAmidEcho(text)) return { type: "stop" };
    const aside =
      interjection === "words" && conversation.route(attention.words, this.#overheard(attention)) === "aside";
    return { ...attention, type: aside ? "aside" : "turn" };
  }

  #begin(heard: Utterance, plan: Extract<Plan, { words: string }>): SpokenTurn {
    const { conversation, clock, encode } = this.#parts;
    // Whatever came before the wake phrase was heard asleep, and must not reach the disk.
    const own = { ...heard, text: plan.words, samples: plan.trimmed ? new Float32Array() : heard.samples };
    const fresh = plan.addressed || conversation.route(plan.words, this.#overheard(plan)) !== "model";
    // Asking again for what a tool has already done would do it twice.
    const joins = !fresh && this.#completes?.turn === conversation.turn && !conversation.turn?.usedTool;
    const earlier = joins ? this.#completes : undefined;
    const utterance = earlier ? joinUtterances(earlier.utterance, own) : own;
    const stopwatch = new Stopwatch(clock, heard.lastSoundAtMs);
    stopwatch.add("transcription", heard.transcription.startMs, heard.transcription.endMs);
    const recording = utterance.samples.length > 0 ? () => encode(utterance.samples) : undefined;
    const overheard = this.#overheard(plan) && earlier?.turn.input.overheard !== false;
    const words = { words: utterance.text, overheard, stopwatch, recording };
    return { utterance, turn: conversation.draft(words, earlier !== undefined) };
  }

  #commit(utterance: Utterance, plan: Extract<Plan, { words: string }>): SpokenTurn {
    const { conversation, wakefulness, settings, show } = this.#parts;
    if (this.#draft && !conversation.suits(this.#draft.turn)) this.resumed();
    const spoken = this.#draft ?? this.#begin(utterance, plan);
    this.#draft = undefined;
    spoken.turn.input.stopwatch.add("end_of_turn", utterance.lastSoundAtMs);
    conversation.commit(spoken.turn, "spoken");
    if (settings().handsfree_mode === "single_command") wakefulness.set(false, { quietly: true });
    else if (plan.addressed) wakefulness.set(true, { quietly: true });
    if (!spoken.turn.input.overheard) show({ type: "chime", name: "send" });
    return spoken;
  }
}
