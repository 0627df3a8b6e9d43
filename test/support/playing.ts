import { startApp } from "./app.ts";

/** The app with a game picked by hand, and short ways to act on the playthrough being played. */
export async function playing(process = "Flare.exe", options = {}) {
  const app = await startApp(options);
  const state = () => app.api("GET", "/api/game-state");
  const runs = (game = process) => `/api/game-state/sessions/${encodeURIComponent(game)}`;
  async function here(method, path, body) {
    const { process: game, session_id } = await state();
    return app.api(method, `${runs(game)}/${session_id}${path}`, body);
  }
  const pick = (game) => app.api("PUT", "/api/game-state/current", { process: game });
  if (process) await pick(process);
  return Object.assign(app, {
    ...{ state, runs, here, pick },
    note: (content, more) => app.api("POST", "/api/memory", { content, scope: "session", ...more }),
    mark: (name) => here("POST", "/checkpoints", { name }),
    rewind: (to) => here("POST", "/rewind", { to }),
    search: async (q) => (await app.api("GET", `/api/search?${new URLSearchParams({ q })}`)).results,
    /** All that the model is sent for these words. */
    async promptFor(words, fields) {
      await app.ask(words, fields);
      return app.llm.prompt();
    },
  });
}
