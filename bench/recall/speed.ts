import { mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ChatInput } from "../../src/protocol/chats.ts";
import { inMs, type Table } from "../support/report.ts";
import { BUILT_COMMAND, startServer } from "../support/server.ts";
import { median, percentile, timed } from "../support/statistics.ts";
import { clientOf, searchOnly } from "./client.ts";
import type { Conversation } from "./locomo.ts";

const CHAT_MESSAGES = 100;
const SEARCHES = 300;
const [FIRST_AT, LAST_AT] = [Date.parse("2022-01-01"), Date.parse("2024-01-01")];

/** Each message is a speaker's name and two of LoCoMo's sentences, in a pairing of its own. */
function* chatsOf(conversations: Conversation[], count: number): Generator<ChatInput> {
  const turns = conversations.flatMap(({ sessions }) => sessions.flat());
  const sentences = turns.flatMap(({ content }) => {
    const [speaker, ...rest] = content.split(": ");
    return rest
      .join(": ")
      .split(/(?<=[.!?]) /)
      .map((text) => ({ speaker, text }));
  });
  for (let from = 0; from < count; from += CHAT_MESSAGES) {
    const messages = Array.from({ length: Math.min(CHAT_MESSAGES, count - from) }, (_, offset) => {
      const index = from + offset;
      const lap = Math.floor(index / sentences.length);
      const [first, second] = [index, index + 1 + 97 * lap].map((at) => sentences[at % sentences.length]);
      const content = `${first?.speaker}: ${first?.text} ${second?.text}`;
      return { role: offset % 2 ? ("assistant" as const) : ("user" as const), content };
    });
    yield { createdAt: FIRST_AT + Math.round(((LAST_AT - FIRST_AT) * from) / count), messages };
  }
}

export async function speed(conversations: Conversation[], count: number): Promise<Table> {
  await using scratch = await mkdtempDisposable(join(tmpdir(), "tagalong-stalls-"));
  const file = join(scratch.path, "stalls");
  await writeFile(file, "");
  const probe = new URL(`stall-probe.ts?${new URLSearchParams({ file })}`, import.meta.url);
  await using server = await startServer(searchOnly("minilm"), ["--import", probe.href, ...BUILT_COMMAND]);
  const client = clientOf(server);

  /** How long the work took, and the server's longest stall meanwhile. */
  async function phase(work: () => Promise<unknown>) {
    const from = Date.now();
    const [ms] = await timed(work);
    const noted = (await readFile(file, "utf8")).split("\n").map((line) => line.split(" ").map(Number));
    const stallMs = noted.reduce(
      (most, [at = 0, gapMs = 0]) => (at - gapMs >= from ? Math.max(most, gapMs) : most),
      0,
    );
    return { ms, stall: stallMs > 0 ? inMs(stallMs) : "under 3 ms" };
  }

  const saving = await phase(async () => {
    let id = 0;
    for (const chat of chatsOf(conversations, count)) await client.save(String(id++), chat);
  });
  const indexing = await phase(client.indexed);
  const questions = conversations.flatMap((conversation) => conversation.questions);
  const times: number[] = [];
  const searching = await phase(async () => {
    for (let index = 0; index < SEARCHES; index++) {
      const { text = "" } = questions[Math.floor((index * questions.length) / SEARCHES)] ?? {};
      times.push((await timed(() => client.search(text)))[0]);
    }
  });
  const seconds = (ms: number) => `${(ms / 1_000).toFixed(1)} s`;
  return {
    title: `${count.toLocaleString("en")} messages, each two LoCoMo sentences, all embedded`,
    columns: ["", "Time", "Longest stall of the server's event loop"],
    rows: [
      [`Saving, ${CHAT_MESSAGES} to a chat`, seconds(saving.ms), saving.stall],
      ["Embedding the rest", seconds(indexing.ms), indexing.stall],
      [
        `${SEARCHES} LoCoMo questions`,
        `median ${inMs(median(times))}, p95 ${inMs(percentile(times, 0.95))}`,
        searching.stall,
      ],
    ],
  };
}
