import type { Agent, PastMessage, TurnEvent, TurnRequest } from "../core/agent.ts";
import { type ChatModel, REFUSED_PICTURE, REFUSED_TOOLS } from "../core/chat-model.ts";
import type { Clock } from "../core/clock.ts";
import { codeOf } from "../core/fault.ts";
import type { PromptContext } from "../core/feature.ts";
import type { Settings } from "../core/settings.ts";
import type { Notes, Thinker } from "../core/thinker.ts";
import type { Tool } from "../core/tool.ts";
import { createConsent } from "./consent.ts";
import { Exchange } from "./exchange.ts";
import { blindness, type Eyes, type Viewing, viewPicture } from "./picture.ts";
import { buildRequest, overflow, type Prefix } from "./prompt-builder.ts";
import { prompt } from "./prompt-files.ts";
import { ReasoningHabit } from "./reply-filter/reasoning-habit.ts";
import type { Scheduler } from "./scheduler.ts";
import type { agentSettings } from "./settings.ts";
import { askInBackground } from "./thinker.ts";
import { askForTitle } from "./titles.ts";
import { createToolbox } from "./toolbox.ts";

export interface AgentParts {
  model: ChatModel;
  tools: Tool[];
  contexts: PromptContext[];
  eyes: Eyes;
  scheduler: Scheduler;
  settings: Settings<typeof agentSettings>;
  clock: Clock;
}

export interface FullAgent extends Agent, Pick<Thinker, "ask" | "overflow"> {
  /** Has the model read everything that the next turn's prompt will start with. */
  warm(history: PastMessage[], chatId: string | null, signal: AbortSignal): Promise<void>;
  /** Asked on top of the chat's own prompt, so that the cached prefix is kept. */
  title(history: PastMessage[], chatId: string | null, signal: AbortSignal): Promise<string | undefined>;
}

const localTime = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeStyle: "short" });
const ABOUT_TIME = /\b(?:time|date|day|today|tonight|tomorrow|yesterday|month|year|clock|late)\b/i;
/** A server may refuse pictures and then tools, and each is found out once. */
const MOST_REFUSALS = 2;

export function createAgent({
  model,
  tools,
  contexts,
  eyes,
  scheduler,
  settings,
  clock,
}: AgentParts): FullAgent {
  const toolbox = createToolbox(tools);
  const consent = createConsent(clock);
  const habit = new ReasoningHabit();
  const gather = async (ask: (context: PromptContext) => Promise<Notes[]> | undefined) =>
    (await Promise.all(contexts.map((context) => ask(context) ?? []))).flat();

  async function prefixFor(history: PastMessage[], chatId: string | null): Promise<Prefix> {
    const [abilities, snapshot] = await Promise.all([
      model.abilities(),
      gather((context) => context.snapshot?.(chatId)),
    ]);
    return {
      settings: settings.current,
      abilities,
      snapshot,
      history,
      tools: abilities.tools ? toolbox.schemas() : [],
    };
  }

  async function* askModel(request: TurnRequest, exchange: Exchange): AsyncGenerator<TurnEvent> {
    const { words, picture, history, signal, stopwatch } = request;
    let viewing: Viewing = {};
    for (let refusals = 0; ; refusals++) {
      const [prefix, recalled] = await stopwatch.time("prompt", () =>
        Promise.all([prefixFor(history, request.chatId), gather((context) => context.recalled?.(request))]),
      );
      if (picture) {
        yield* exchange.accept();
        yield { type: "working" };
        const { pictureText: alreadyRead } = viewing;
        viewing = await stopwatch.time("picture", () =>
          viewPicture(picture, prefix.abilities.vision, eyes, signal, alreadyRead),
        );
        if (viewing.pictureText) yield { type: "picture_read", text: viewing.pictureText };
        const blind = blindness(viewing, words);
        if (blind) yield* exchange.say(blind.say);
        if (blind?.final) return;
      }
      // A model too small for tools works the date into every answer, so it is told only when asked.
      const live =
        prefix.abilities.tools || ABOUT_TIME.test(words) ? [`It is ${localTime.format(clock.date())}.`] : [];
      const outsideText = picture !== undefined || history.some((message) => message.imageText);
      try {
        return yield* exchange.converse(
          model,
          buildRequest(prefix, { words, live, recalled, ...viewing }),
          outsideText,
        );
      } catch (error) {
        const refused = codeOf(error) === REFUSED_PICTURE || codeOf(error) === REFUSED_TOOLS;
        if (!refused || refusals === MOST_REFUSALS) throw error;
      }
    }
  }

  return {
    async *respond(request) {
      const release = scheduler.reserve();
      const exchange = new Exchange(request, toolbox, consent, habit);
      const answer = consent.answer(request);
      const matched = toolbox.match(request);
      if (!matched?.tool.aside) void request.committed.then(() => consent.close(request.chatId));
      try {
        if (answer === "declined") yield* exchange.say("Okay, I'll leave it.");
        else if (answer) yield* exchange.runAlone(answer, true);
        else if (matched) yield* exchange.runAlone(matched, false);
        else {
          for await (const event of askModel(request, exchange)) {
            if (event.type === "accepted")
              void request.committed.then(() => contexts.map((context) => context.heard?.(request)));
            yield event;
          }
        }
      } finally {
        release();
      }
    },
    route(context) {
      if (consent.answer(context)) return "tool";
      const matched = toolbox.match(context);
      return matched ? (matched.tool.aside ? "aside" : "tool") : "model";
    },
    mayDraft: async () => settings.current.draft_on_paid_models || !(await model.abilities()).paid,
    reserve: scheduler.reserve,
    warm: async (history, chatId, signal) =>
      model.warm(buildRequest(await prefixFor(history, chatId)), signal),
    ask: (question, signal) => askInBackground(model, question, signal),
    overflow: async (history, chatId) => overflow(await prefixFor(history, chatId)),
    title: async (history, chatId, signal) =>
      askForTitle(model, buildRequest(await prefixFor(history, chatId), { words: prompt("title") }), signal),
  };
}
