import type { ChatInput } from "../../src/protocol/chats.ts";
import type { Table } from "../support/report.ts";
import { startServer } from "../support/server.ts";
import { sum } from "../support/statistics.ts";
import { clientOf, searchOnly } from "./client.ts";
import { type Conversation, runBaseline, type Turn } from "./locomo.ts";

interface Layout {
  name: string;
  oneChat: boolean;
  dated: boolean;
  alternating: boolean;
}

const LAYOUTS: Layout[] = [
  { name: "a chat a session, dated, two roles", oneChat: false, dated: true, alternating: true },
  { name: "a chat a session, undated, two roles", oneChat: false, dated: false, alternating: true },
  { name: "one chat, undated, one role", oneChat: true, dated: false, alternating: false },
];
/** The ranking's weights were chosen on these alone. */
const TUNED_ON = ["conv-26", "conv-30", "conv-41"];
const BASELINE_FLAGS = ["--stopwords", "--window"];

const asChat = (turns: Turn[], { dated, alternating }: Layout): ChatInput => ({
  createdAt: dated ? turns[0]?.at : undefined,
  messages: turns.map(({ content, byFirstSpeaker, at }) => ({
    role: alternating && !byFirstSpeaker ? "assistant" : "user",
    content,
    ts: dated ? new Date(at).toISOString() : undefined,
  })),
});

/** The share of a question's evidence among the first ten results, averaged over the questions. */
async function recallAtTen({ sessions, questions }: Conversation, layout: Layout, model: "minilm" | "none") {
  await using server = await startServer(searchOnly(model));
  const client = clientOf(server);
  const chats = layout.oneChat ? [sessions.flat()] : sessions;
  for (const [index, turns] of chats.entries()) await client.save(String(index), asChat(turns, layout));
  await client.indexed();
  const shares: number[] = [];
  for (const { text, evidence } of questions) {
    const found = (await client.search(text)).map(
      (hit) => hit.kind === "message" && chats[Number(hit.chat_id)]?.[hit.index]?.id,
    );
    shares.push(evidence.filter((id) => found.includes(id)).length / evidence.length);
  }
  return sum(shares) / shares.length;
}

export async function quality(conversations: Conversation[]): Promise<Table> {
  const groups = {
    All: conversations,
    "Tuned on": conversations.filter(({ id }) => TUNED_ON.includes(id)),
    "Held out": conversations.filter(({ id }) => !TUNED_ON.includes(id)),
  };
  const asked = (group: Conversation[]) => sum(group.map(({ questions }) => questions.length));
  const row = (name: string, scores: Map<string, number>) => [
    name,
    ...Object.values(groups).map((group) =>
      (
        sum(group.map(({ id, questions }) => (scores.get(id) ?? Number.NaN) * questions.length)) /
        asked(group)
      ).toFixed(3),
    ),
  ];
  const rows = [];
  for (const layout of LAYOUTS) {
    for (const model of ["minilm", "none"] as const) {
      const scores = new Map<string, number>();
      for (const conversation of conversations)
        scores.set(conversation.id, await recallAtTen(conversation, layout, model));
      rows.push(row(`${model === "none" ? "Words alone" : "With MiniLM"}: ${layout.name}`, scores));
      console.error(rows.at(-1)?.join("  "));
    }
  }
  rows.push(row(`\`bm25_baseline.py ${BASELINE_FLAGS.join(" ")}\``, await runBaseline(BASELINE_FLAGS)));
  return {
    title: "LoCoMo: evidence recall@10",
    columns: ["", ...Object.entries(groups).map(([name, group]) => `${name} (${asked(group)} questions)`)],
    rows,
  };
}
