import { unlessAborted } from "../core/abort.ts";
import type { TurnEvent, TurnRequest } from "../core/agent.ts";
import type { ChatModel, ModelMessage, ModelRequest, ToolCall } from "../core/chat-model.ts";
import { asFault, Fault } from "../core/fault.ts";
import { plainOutcome, type ToolOutcome } from "../core/tool.ts";
import type { Consent, Invocation } from "./consent.ts";
import { callId } from "./prompt-builder.ts";
import { streamWithoutRecital } from "./recital.ts";
import { type ReplyPart, STAY_SILENT } from "./reply-filter/index.ts";
import type { ReasoningHabit } from "./reply-filter/reasoning-habit.ts";
import type { Toolbox } from "./toolbox.ts";

const MOST_ROUNDS = 6;
const MOST_CALLS_A_ROUND = 8;
const RESULT_CHARS = 4_000;

type Steps<Result = void> = AsyncGenerator<TurnEvent, Result>;
/** `final` ends the turn with the outcome's own words, whatever the model would have said. */
type CallResult = ToolOutcome & { final?: true; fault?: Fault };

/** One turn's bounded loop of model rounds and tool calls. */
export class Exchange {
  readonly #request: TurnRequest;
  readonly #toolbox: Toolbox;
  readonly #consent: Consent;
  readonly #habit: ReasoningHabit;
  /** Small models repeat a call; it runs once. */
  readonly #results = new Map<string, CallResult>();
  #unnamedCalls = 0;
  #accepted = false;
  #said = "";
  /** Opening punctuation waits for a word, so that "..." alone is never a reply. */
  #opening = "";
  #breakDue = false;

  constructor(request: TurnRequest, toolbox: Toolbox, consent: Consent, habit: ReasoningHabit) {
    this.#request = request;
    this.#toolbox = toolbox;
    this.#consent = consent;
    this.#habit = habit;
  }

  *accept(): Generator<TurnEvent> {
    if (this.#accepted) return;
    this.#accepted = true;
    yield { type: "accepted" };
  }

  /** A whole statement of our own. */
  *say(statement: string): Generator<TurnEvent> {
    this.#opening = "";
    this.#breakDue = true;
    yield* this.#write(statement);
    this.#breakDue = true;
  }

  /** Runs a tool that the player's words named, with no model. */
  async *runAlone(invocation: Invocation, confirmed: boolean): Steps {
    const { say } = yield* this.#call(invocation, { outsideText: false, confirmed });
    yield* this.say(say);
  }

  async *converse(model: ChatModel, first: ModelRequest, outsideText: boolean): Steps {
    const mayStaySilent = this.#request.overheard && first.tools.some(({ name }) => name === STAY_SILENT);
    if (!mayStaySilent) yield* this.accept();
    const messages: ModelMessage[] = [...first.messages];
    let unspoken = "";
    for (let round = 1; round <= MOST_ROUNDS; round++) {
      const { text, calls } = yield* this.#round(model, { ...first, messages: [...messages] }, round);
      if (text) unspoken = "";
      if (calls.length === 0 || round === MOST_ROUNDS) break;
      messages.push({ role: "assistant", content: text, calls });
      for (const call of calls) {
        const outcome = yield* this.#answerCall(call, outsideText);
        if (outcome.final) return yield* this.say(outcome.say);
        unspoken = outcome.say || unspoken;
        messages.push({
          role: "tool",
          callId: call.id,
          name: call.name,
          content: outcome.result.slice(0, RESULT_CHARS),
        });
      }
      this.#breakDue = true;
    }
    yield* this.say(unspoken);
    // Writing nothing is how a model that skips the tool stays silent.
    if (!this.#said && this.#accepted) {
      const advice =
        'The model gave no answer. Try again; if it reasons at length, raise "Longest reply" in Settings.';
      throw new Fault("upstream", "empty_reply", advice);
    }
  }

  async *#round(
    model: ChatModel,
    request: ModelRequest,
    round: number,
  ): Steps<{ text: string; calls: ToolCall[] }> {
    const { signal, stopwatch } = this.#request;
    const filter = this.#habit.createFilter(this.#toolbox.names, { mayStaySilent: !this.#accepted });
    const calls: ToolCall[] = [];
    this.#opening = "";
    const saidBefore = this.#said.length;
    const answered = round === 1 ? stopwatch.begin("first_token") : undefined;
    for await (const event of streamWithoutRecital(model, request, signal)) {
      answered?.();
      if (event.type === "text") yield* this.#take(filter.push(event.text), calls);
      else if (event.type === "reasoning") this.#habit.forget();
      else if (event.type === "tool_call") yield* this.#take([{ ...event.call, type: "tool_call" }], calls);
    }
    yield* this.#take(filter.end(), calls);
    return { text: this.#said.slice(saidBefore).trim(), calls };
  }

  *#take(parts: (ReplyPart & { id?: string })[], calls: ToolCall[]): Generator<TurnEvent> {
    for (const part of parts) {
      if (part.type === "text") yield* this.#write(part.text);
      // Calls that the model only thought about must not run.
      if (part.type === "unopened_reasoning") calls.length = 0;
      if (part.type !== "tool_call" || calls.length === MOST_CALLS_A_ROUND) continue;
      const id = part.id || callId(this.#request.turnId, "call", this.#unnamedCalls++);
      calls.push({ id, name: part.name, args: part.args });
    }
  }

  *#write(text: string): Generator<TurnEvent> {
    const piece = this.#breakDue || !this.#said ? (this.#opening + text).trimStart() : text;
    this.#opening = !this.#said && /^[\s\p{P}]*$/u.test(piece) ? piece : "";
    if (this.#opening) return;
    if (!piece) return;
    yield* this.accept();
    const gap = this.#breakDue && this.#said ? "\n\n" : "";
    this.#breakDue = false;
    this.#said += gap + piece;
    yield { type: "text", text: gap + piece };
  }

  async *#answerCall(call: ToolCall, outsideText: boolean): Steps<CallResult> {
    const invocation = this.#toolbox.resolve(call);
    if (typeof invocation === "string") return { result: invocation, say: "" };
    const key = JSON.stringify([call.name, invocation.args]);
    const outcome =
      this.#results.get(key) ?? (yield* this.#call(invocation, { outsideText, confirmed: false }));
    this.#results.set(key, outcome);
    return outcome;
  }

  async *#call(
    invocation: Invocation,
    { outsideText, confirmed }: Record<"outsideText" | "confirmed", boolean>,
  ): Steps<CallResult> {
    const { tool, args } = invocation;
    const { committed, signal, stopwatch } = this.#request;
    if (tool.name === STAY_SILENT && this.#accepted)
      return { result: "The player is talking to you. Answer them.", say: "" };
    await unlessAborted(committed, signal);

    const ruling = confirmed ? undefined : await this.#consent.rule(invocation, this.#request, outsideText);
    if (ruling?.verdict === "ask") return { ...plainOutcome(ruling.question), final: true };
    if (ruling?.verdict === "refuse") return { result: "Not done: the player did not ask for it.", say: "" };

    if (tool.name !== STAY_SILENT) {
      yield* this.accept();
      yield { type: "working", tool: tool.name };
    }
    signal.throwIfAborted();
    const running = stopwatch.time("tool", () => tool.run(args, this.#request));
    // Whatever changes something is seen through, so that the record of it is true.
    const outcome = await unlessAborted(running, tool.effect === "read" ? signal : undefined).catch(
      (error): CallResult => {
        signal.throwIfAborted();
        const fault = asFault(error);
        // The player must hear of a failing disk from us, not from a model that may gloss over it.
        if (fault.kind === "storage") throw fault;
        return { ...plainOutcome(`That did not work. ${fault.message}`), fault };
      },
    );
    const { result, directive, chime, fault }: CallResult = outcome;
    yield { type: "tool_done", use: { name: tool.name, args, result }, directive, chime, fault };
    signal.throwIfAborted();
    return directive?.type === "stay_silent" ? { ...outcome, final: true } : outcome;
  }
}
