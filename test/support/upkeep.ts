import { expect, onTestFinished, vi } from "vitest";
import { systemClock } from "../../src/core/clock.ts";
import { PATIENCE } from "./app.ts";
import { playing } from "./playing.ts";

/** Which of memory's questions a request asks, by its schema: facts, note, summary or merge. */
const taskOf = (body) => Object.keys(body.response_format.json_schema.schema.properties)[0];
const notesOf = (body) => body.messages.at(-1).content;
export const NO_EDITS = { merge: [], remove: [], reword: [], recategorise: [] };
export const fromLife = (fact) => ({ fact, about: "real life" });
export const found = (...facts) => ({
  facts: facts.map((fact) => (fact.about ? fact : { fact, about: "game progress" })),
});
const linesOf = (notes) => [...notes.matchAll(/^- (.*)$/gm)].map(([, line]) => line);
/** A model that leaves nothing out, so that whatever it was shown is in its summary. */
export const retold = (notes) => ({
  summary: linesOf(notes)
    .map((line) => line.replace(/[.!?]?$/, "."))
    .join(" "),
});

/** Cuts every wait of up to `mostMs` short, for this test. */
export function hurry(mostMs = 20_000) {
  const { after } = systemClock;
  systemClock.after = (delayMs, run) =>
    after(delayMs <= mostMs ? Math.min(delayMs / 100, 100) : delayMs, run);
  onTestFinished(() => {
    systemClock.after = after;
  });
}

/**
 * The app, with a model whose answer to each task is in `app.answers`: an object to send as JSON, or a function of
 * the notes that gives one. `{raw}` is sent as the fake server's own kind of answer.
 */
export async function keeping(game = "Flare.exe", options = {}) {
  hurry(options.hurryMs);
  const app = await playing(game, options);
  const answers = { facts: found(), note: { note: "still true" }, summary: retold, merge: NO_EDITS };
  app.llm.think = async (body) => {
    const given = answers[taskOf(body)];
    const answer = typeof given === "function" ? await given(notesOf(body)) : given;
    return answer.raw ?? JSON.stringify(answer);
  };
  const until = (check) => vi.waitFor(check, PATIENCE);
  const queue = () => app.companion.store.database.all("SELECT * FROM unread_turns");
  const settled = () => until(async () => expect(await queue()).toEqual([]));
  return Object.assign(app, {
    ...{ answers, until, queue, settled },
    /** The notes of every question of that task so far. */
    shown: (task) =>
      app.llm.thoughts.filter(({ body }) => taskOf(body) === task).map(({ body }) => notesOf(body)),
    /** Says the words, of which the model makes these facts, and waits for extraction. */
    async tell(words, ...facts) {
      answers.facts = found(...facts);
      const reply = await app.ask(words);
      await settled();
      return reply;
    },
    /** Keeps the model's next answer to a task back until `release` is called. */
    hold(task, answer = answers[task]) {
      const [begun, gate] = [Promise.withResolvers(), Promise.withResolvers()];
      const usual = answers[task];
      answers[task] = async (notes) => {
        answers[task] = usual;
        begun.resolve();
        await gate.promise;
        return typeof answer === "function" ? answer(notes) : answer;
      };
      return { begun: begun.promise, release: gate.resolve };
    },
    /** Jobs run one at a time, so this also waits for the one in hand. */
    tidy: () => app.api("POST", "/api/memory/consolidations"),
    journal: () => app.api("GET", "/api/journal"),
  });
}
