import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { TEST_DATA } from "../../test/support/folders.ts";

export interface Turn {
  id: string;
  /** As "speaker: text". */
  content: string;
  byFirstSpeaker: boolean;
  at: number;
}

export interface Conversation {
  id: string;
  sessions: Turn[][];
  questions: { text: string; evidence: string[] }[];
}

interface Sample {
  sample_id: string;
  conversation: Record<string, unknown>;
  qa: { question: string; category: number; evidence?: string[] }[];
}

const FOLDER = join(TEST_DATA, "locomo");
/** The fifth category's questions have no answer. */
const SCORED_CATEGORIES = [1, 2, 3, 4];

function sessionsOf({ conversation }: Sample): Turn[][] {
  const numbers = Object.keys(conversation).flatMap((key) => /^session_(\d+)$/.exec(key)?.[1] ?? []);
  return numbers
    .sort((a, b) => Number(a) - Number(b))
    .map((number) => {
      const [time, day] = String(conversation[`session_${number}_date_time`]).split(" on ");
      const turns = conversation[`session_${number}`] as { speaker: string; dia_id: string; text: string }[];
      return turns.map(({ speaker, dia_id, text }) => ({
        id: dia_id,
        content: `${speaker}: ${text}`,
        byFirstSpeaker: speaker === conversation.speaker_a,
        at: Date.parse(`${day} ${time}`),
      }));
    });
}

/** The questions that `bm25_baseline.py` scores, with the evidence as it reads it. */
export async function readLocomo(): Promise<Conversation[]> {
  const samples: Sample[] = JSON.parse(await readFile(join(FOLDER, "conversations.json"), "utf8"));
  return samples.map((sample) => {
    const sessions = sessionsOf(sample);
    const known = new Set(sessions.flat().map(({ id }) => id));
    const questions = sample.qa
      .filter(({ category }) => SCORED_CATEGORIES.includes(category))
      .map(({ question, evidence = [] }) => {
        const labels = [...evidence.join(" ").matchAll(/D:?(\d+):(\d+)/g)];
        const ids = new Set(labels.map(([, session, turn]) => `D${Number(session)}:${Number(turn)}`));
        return { text: question, evidence: [...ids.intersection(known)] };
      })
      .filter(({ evidence }) => evidence.length > 0);
    return { id: sample.sample_id, sessions, questions };
  });
}

/** The script's recall@10, by conversation and "overall". */
export async function runBaseline(flags: string[]): Promise<Map<string, number>> {
  const { stdout } = await promisify(execFile)("python3", [join(FOLDER, "bm25_baseline.py"), ...flags]);
  const rows = stdout.split("\n").map((line) => line.split(/\s+/));
  return new Map(rows.map(([name = "", , , atTen]) => [name, Number(atTen)]));
}
