import { createHash } from "node:crypto";
import type { PastMessage } from "../core/agent.ts";
import type { ModelAbilities, ModelMessage, ModelRequest, Picture, ToolSchema } from "../core/chat-model.ts";
import type { ValuesOf } from "../core/settings.ts";
import type { Notes } from "../core/thinker.ts";
import { estimateTokens, historyWindow } from "./history-window.ts";
import { prompt, quoteNotes } from "./prompt-files.ts";
import { agentSettings } from "./settings.ts";

/** About a third of the context, at three characters a token. */
const SNAPSHOT_CHARS_A_CONTEXT_TOKEN = 1;
const RECALLED_CHARS = 2_000;
export const PICTURE_CHARS = 3_000;
const MOST_HISTORY_TOKENS = 24_000;

export interface Prefix {
  settings: ValuesOf<typeof agentSettings>;
  abilities: ModelAbilities;
  tools: ToolSchema[];
  snapshot: Notes[];
  history: PastMessage[];
}

export interface Latest {
  words: string;
  /** Short statements that change from turn to turn, such as the time. */
  live?: string[];
  recalled?: Notes[];
  picture?: Picture;
  pictureText?: string;
}

const paragraphs = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n\n");

function systemText({ settings, abilities, tools, snapshot, history }: Prefix): string {
  const { user_display_name: name, custom_instructions } = settings;
  // Only a script can put a system message in a chat, and it speaks for the player.
  const instructions = paragraphs(
    custom_instructions,
    ...history.map(({ role, content }) => role === "system" && content),
  );
  return paragraphs(
    prompt("system"),
    tools.length > 0 && prompt("tools"),
    name !== "" && name !== agentSettings.user_display_name.default && prompt("player-name", { name }),
    instructions && prompt("instructions", { instructions }),
    quoteNotes(snapshot, abilities.contextTokens * SNAPSHOT_CHARS_A_CONTEXT_TOKEN),
  );
}

function playerMessage({ words, live, recalled, picture, pictureText }: Latest): ModelMessage {
  const notes = paragraphs(
    quoteNotes(recalled ?? [], RECALLED_CHARS),
    pictureText &&
      quoteNotes(
        [{ prompt: picture ? "picture-text-too" : "picture-text", lines: pictureText.split("\n") }],
        PICTURE_CHARS,
      ),
  );
  const content = paragraphs(
    Boolean(live?.length) && prompt("live", { facts: live?.join(" ") ?? "" }),
    notes,
    notes ? prompt("words-after-notes", { words }) : words,
  );
  return { role: "user", content, ...(picture && { picture }) };
}

/** Nine letters and digits, which the strictest servers insist on, and the same each time. */
export const callId = (...seed: unknown[]) =>
  createHash("sha256").update(JSON.stringify(seed)).digest("hex").slice(0, 9);

function replayed(message: PastMessage, index: number, tools: ToolSchema[]): ModelMessage[] {
  if (message.role === "user")
    return [playerMessage({ words: message.content, pictureText: message.imageText })];
  // Without its calls, the history would teach the model to claim things and not do them.
  const uses = (message.tools ?? []).filter((use) => tools.some((tool) => tool.name === use.name));
  const calls = uses.map(({ name, args }, place) => ({ id: callId(index, place), name, args }));
  return [
    ...(calls.length > 0 ? [{ role: "assistant" as const, content: "", calls }] : []),
    ...calls.map(({ id, name }, place) => ({
      role: "tool" as const,
      callId: id,
      name,
      content: uses[place]?.result ?? "",
    })),
    { role: "assistant", content: message.content },
  ];
}

/** Many chat templates insist that roles alternate; an unanswered turn would break that. */
function alternate(messages: ModelMessage[]): ModelMessage[] {
  const joined: ModelMessage[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (message.role === "tool" || last?.role !== message.role) joined.push(message);
    else joined[joined.length - 1] = { ...message, content: paragraphs(last.content, message.content) };
  }
  return joined;
}

/** The room that the prefix leaves, and the messages that an ordinary turn gets to see in it. */
function layOut(prefix: Prefix) {
  const { settings, abilities, tools } = prefix;
  const system = systemText(prefix);
  const maxTokens = Math.min(settings.max_reply_tokens, Math.floor(abilities.contextTokens / 4));
  const room = abilities.contextTokens - maxTokens - estimateTokens(system + JSON.stringify(tools));
  const spoken = prefix.history.filter(({ role, content }) => role !== "system" && content.trim());
  const usual = historyWindow(spoken, {
    messages: settings.context_window_messages,
    tokens: Math.min(MOST_HISTORY_TOKENS, room * 0.7),
  });
  return { system, maxTokens, room, usual };
}

/** How many of the oldest messages are left out. */
export function overflow(prefix: Prefix): number {
  const [first] = layOut(prefix).usual;
  return first ? prefix.history.indexOf(first) : prefix.history.length;
}

/**
 * The one prompt builder. From stable to changing: tools, rules, the snapshot, history, and last of all
 * whatever belongs to this turn alone.
 */
export function buildRequest(prefix: Prefix, latest?: Latest): ModelRequest {
  const { tools } = prefix;
  const { system, maxTokens, room, usual } = layOut(prefix);
  const last = latest ? [playerMessage(latest)] : [];
  // Only an unusually long turn makes this second cut, which costs the cached prefix.
  const history = historyWindow(usual, {
    messages: 0,
    tokens: room - estimateTokens(last[0]?.content ?? ""),
  });
  const messages = alternate([
    ...history.flatMap((message, index) => replayed(message, index, tools)),
    ...last,
  ]);
  return { system, messages, tools, maxTokens };
}
