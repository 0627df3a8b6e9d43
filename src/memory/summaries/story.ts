import type { ChatLog } from "../../core/chat-log.ts";
import type { Notes } from "../../core/thinker.ts";
import type { UpkeepParts } from "../upkeep/parts.ts";
import { bytesOf, clipped, SOURCE_BYTES, type Sources, UNMUTED, writeSummary } from "./writing.ts";

interface Story {
  content: string;
  from_at: number;
  to_at: number;
  to_seq: number;
}

/** Of a longer backlog, such as an imported chat, only the end is told. Recall still finds the rest. */
const MOST_MESSAGES = 200;

/** The story so far of each chat and playthrough: what has left the prompt, in a few sentences. */
export function createStories(parts: UpkeepParts, chats: ChatLog) {
  const { database, games, thinker, settings } = parts;
  /** The overflow at which the model wrote nothing usable, so that it is not asked the same again. */
  const givenUp = new Map<string, number>();

  const latest = (chatId: string, playthrough: number | null) =>
    database.get<Story>(
      "SELECT * FROM live_summaries WHERE kind = 'story' AND key = ? AND playthrough IS ?",
      chatId,
      playthrough,
    );

  /** The story, and the next stretch of messages up to the one called `lastId`. */
  async function sourcesOf(
    chatId: string,
    playthrough: number | null,
    lastId: string,
  ): Promise<Sources | undefined> {
    const story = await latest(chatId, playthrough);
    // A reply that used a tool may quote another playthrough.
    const messages = await database.all<{ seq: number; role: string; content: string; at: number }>(
      `SELECT seq, role, content, at FROM live_messages
       WHERE chat_id = ? AND (playthrough ISNULL OR playthrough = ?) AND ${UNMUTED} AND trim(content) <> ''
         AND (role = 'user' OR (role = 'assistant' AND NOT coalesce(json_array_length(extra, '$.tools'), 0)))
         AND seq > ? AND seq <= (SELECT seq FROM messages WHERE chat_id = ? AND id = ?)
       ORDER BY seq DESC LIMIT ${MOST_MESSAGES}`,
      ...[chatId, playthrough, story?.to_seq ?? 0, chatId, lastId],
    );
    const before = story ? [story.content] : [];
    const lines: string[] = [];
    for (const { role, content } of messages.reverse()) {
      const line = `${role === "user" ? "Player" : "Companion"}: ${clipped(content)}`;
      if (lines.length > 0 && bytesOf([...before, ...lines, line]) > SOURCE_BYTES) break;
      lines.push(line);
    }
    const told = messages.slice(0, lines.length);
    if (told.length === 0) return undefined;
    const times = [...told.map(({ at }) => at), ...(story ? [story.from_at, story.to_at] : [])];
    return {
      notes: [
        { prompt: "sum-up-earlier", lines: before },
        { prompt: "sum-up-messages", lines },
      ],
      fromAt: Math.min(...times),
      toAt: Math.max(...times),
      toSeq: told.at(-1)?.seq,
    };
  }

  return {
    async notes(chatId: string | null): Promise<Notes[]> {
      const story =
        chatId && settings.current.memory_story ? await latest(chatId, games.here?.seq ?? null) : undefined;
      return story ? [{ prompt: "story", lines: [story.content] }] : [];
    },

    async fold(chatId: string, signal: AbortSignal): Promise<void> {
      if (!settings.current.memory_story) return;
      const playthrough = games.here?.seq ?? null;
      const history = await chats.recent(chatId);
      const overflow = await thinker.overflow(history, chatId);
      const lastId = history[overflow - 1]?.id;
      const attempt = `${chatId} ${playthrough}`;
      if (!lastId || givenUp.get(attempt) === overflow) return;
      const slot = { kind: "story", key: chatId, playthrough } as const;
      let outcome: Awaited<ReturnType<typeof writeSummary>>;
      do outcome = await writeSummary(parts, slot, () => sourcesOf(chatId, playthrough, lastId), signal);
      while (outcome === "written");
      if (outcome === "unusable") givenUp.set(attempt, overflow);
    },
  };
}
