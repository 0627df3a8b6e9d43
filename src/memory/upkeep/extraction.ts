import { codeOf, Fault } from "../../core/fault.ts";
import type { ToolContext } from "../../core/tool.ts";
import { DUPLICATE_FACT, FORGOTTEN_TURN, type Origin } from "../facts/facts.ts";
import { heldIn, type Place } from "../facts/places.ts";
import { placeFor } from "../facts/refiling.ts";
import type { Run } from "../playthroughs/games.ts";
import { isLost } from "../playthroughs/migration.ts";
import { isModelFault, type UpkeepParts } from "./parts.ts";
import { askForFacts, type Lesson, readTurn } from "./reading.ts";
import { closingQuestion, statementsIn } from "./statements.ts";

interface UnreadTurn {
  turn: string;
  chat_id: string | null;
  words: string;
  reply_before: string | null;
  playthrough: number | null;
  at: number;
  tries: number;
}

const QUIET_MS = 2_000;
/** Waits after each failure in a row. Past the last, the queue waits for a turn, a setting or a start. */
const RETRY_AFTER_MS = [15_000, 120_000, 900_000];
const MOST_TRIES = 2;
/** Each statement is compared with this many of the newest facts. */
const MOST_KNOWN = 300;
const MOST_STATEMENTS = 12;
const MOST_QUESTION_CHARS = 300;

/** A rewound turn stays in the queue, since the rewind may be undone. */
const READABLE = `SELECT * FROM unread_turns WHERE NOT ${isLost("unread_turns")}`;
const DROP_SETTLED = `DELETE FROM unread_turns WHERE EXISTS (SELECT 1 FROM muted_turns WHERE muted_turns.turn = unread_turns.turn)
  OR EXISTS (SELECT 1 FROM facts WHERE source_turn = unread_turns.turn AND source <> 'extraction')`;
/** The fact is there already, or something has changed since the model read the turn. */
const HARMLESS = new Set([DUPLICATE_FACT, FORGOTTEN_TURN, "no_such_fact"]);

const breadth = ({ game, playthrough }: Place) => (playthrough !== null ? 0 : game !== null ? 1 : 2);

/** Learns facts from the player's turns, from a queue on disk, while they are quiet. */
export function createExtraction(parts: UpkeepParts) {
  const { database, now, facts, forgetting, games, thinker, settings, logFault } = parts;
  let failures = 0;

  const finish = ({ turn, words }: UnreadTurn) =>
    database.run("DELETE FROM unread_turns WHERE turn = ? AND words = ?", turn, words);

  async function countTry(unread: UnreadTurn): Promise<void> {
    if (unread.tries + 1 < MOST_TRIES)
      return void (await database.run(
        "UPDATE unread_turns SET tries = tries + 1 WHERE turn = ?",
        unread.turn,
      ));
    await finish(unread);
    const advice =
      'The model could not read one message for facts. Say "remember that..." to save one, or choose another model.';
    logFault(new Fault("upstream", "unreadable_turn", advice));
  }

  async function save({ findings, ended }: Lesson, unread: UnreadTurn, run: Run | undefined): Promise<void> {
    const origin: Origin = {
      source: "extraction",
      turnId: unread.turn,
      at: unread.at,
      words: unread.chat_id ? undefined : unread.words,
    };
    const unlessHarmless = (error: unknown) => {
      if (!HARMLESS.has(codeOf(error) ?? "")) throw error;
    };
    for (const { content, scope, supersedes } of findings) {
      const place = await placeFor(content, scope, run, games);
      // What happens in one playthrough never ends a wider fact, which a rewind could not bring back.
      const older =
        supersedes &&
        breadth(supersedes) <= breadth(place) &&
        (place.game ?? supersedes.game) === supersedes.game
          ? supersedes
          : undefined;
      await facts
        .add({ content, place: older ?? place, supersedes: older?.id }, origin)
        .catch(unlessHarmless);
    }
    for (const { id } of ended) await facts.retire(id, origin).catch(unlessHarmless);
  }

  /** Tells a turn that the model cannot manage from a model that is down, which must cost no turn its place. */
  const probe = (signal: AbortSignal) =>
    askForFacts(thinker, { statements: ["Hello."], question: null }, signal);

  async function learnFrom(unread: UnreadTurn, signal: AbortSignal): Promise<void> {
    const forgettings = forgetting.count;
    const run = await games.bySeq(unread.playthrough);
    const [held, ...params] = heldIn(run);
    const known = await facts.where(`${held} ORDER BY at DESC LIMIT ${MOST_KNOWN}`, ...params);
    const telling = {
      statements: statementsIn(unread.words).slice(0, MOST_STATEMENTS),
      question: unread.reply_before,
      playing: run !== undefined,
      at: unread.at,
    };
    const lesson = await readTurn(thinker, telling, known, signal).catch(async () => {
      signal.throwIfAborted();
      await probe(signal);
      return undefined;
    });
    failures = 0;
    if (!lesson) return countTry(unread);
    await database.run(DROP_SETTLED);
    const stands = await database.get(`${READABLE} AND turn = ? AND words = ?`, unread.turn, unread.words);
    if (!stands || forgetting.count !== forgettings) return;
    await save(lesson, unread, run);
    await finish(unread);
  }

  /** One turn a job, so that other background work gets its share. */
  async function readNext(signal: AbortSignal): Promise<void> {
    if (!settings.current.memory_extraction) return;
    await database.run(DROP_SETTLED);
    const unread = await database.get<UnreadTurn>(`${READABLE} ORDER BY at LIMIT 1`);
    if (!unread) return;
    try {
      await learnFrom(unread, signal);
      wake(0);
    } catch (error) {
      signal.throwIfAborted();
      const waitMs = RETRY_AFTER_MS[failures++];
      if (waitMs) wake(waitMs);
      if (!isModelFault(error)) throw error;
    }
  }

  function wake(idleMs = QUIET_MS): void {
    thinker.whenIdle("extraction", idleMs, readNext);
  }

  return {
    wake,
    heard({ turnId, chatId, words, lastReply }: ToolContext): void {
      if (!settings.current.memory_extraction) return;
      const question = closingQuestion(lastReply)?.slice(-MOST_QUESTION_CHARS).toWellFormed() ?? null;
      // A turn that has grown keeps its moment, and may have become a question.
      const queued =
        statementsIn(words).length > 0
          ? database.run(
              `INSERT INTO unread_turns (turn, chat_id, words, reply_before, playthrough, at) VALUES (?, ?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET words = excluded.words, tries = 0`,
              ...[turnId, chatId, words, question, games.here?.seq ?? null, now()],
            )
          : database.run("DELETE FROM unread_turns WHERE turn = ?", turnId);
      queued.catch(logFault);
      failures = 0;
      wake();
    },
  };
}
