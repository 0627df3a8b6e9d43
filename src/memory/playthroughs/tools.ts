import { z } from "zod";
import { defineTool, plainOutcome, type Tool } from "../../core/tool.ts";
import type { Games, Run } from "./games.ts";
import { bestNamed } from "./names.ts";
import type { Recaps } from "./recap.ts";
import { deleteRequest, PlaythroughRequest, playthroughRequest } from "./requests.ts";
import type { Timelines } from "./timeline.ts";

interface Parts {
  games: Games;
  timelines: Timelines;
  recaps: Recaps;
  now(): number;
}

const NO_GAME = "I don't know which game this is yet. Say \"I'm playing\" and its name.";
const ABOUT_PLAYTHROUGHS =
  /play|\brun\b|save|load|rewind|roll ?back|go back|check ?point|mark|fork|recap|undo|game/i;
const CLOCK_TIME = /^(?<hour>\d{1,2})(?:[:.](?<minute>\d\d))? ?(?:(?<half>[ap])\.? ?m\.?|o'?clock)?$/i;

const listed = (names: string[]) => new Intl.ListFormat("en-GB").format(names.map((name) => `"${name}"`));
const timeOfDay = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

/** The last time that the clock showed this. With no am or pm, either will do. */
function lastShown(text: string, now: number): number | undefined {
  const { hour, minute, half } = CLOCK_TIME.exec(text)?.groups ?? {};
  if (!hour || /^\d+$/.test(text) || Number(hour) > 23 || Number(minute) > 59) return undefined;
  const morning = Number(hour) % 12;
  const hours = half
    ? [morning + (/p/i.test(half) ? 12 : 0)]
    : Number(hour) > 12
      ? [Number(hour)]
      : [morning, morning + 12];
  const times = hours.flatMap((today) =>
    [today, today - 24].map((at) => new Date(now).setHours(at, Number(minute ?? 0), 0, 0)),
  );
  return Math.max(...times.filter((at) => at <= now));
}

/** The one playthrough of this game with that name, or what to say. */
async function named(games: Games, here: Run, name: string | undefined): Promise<Run | string> {
  if (!name) return here;
  const runs = await games.list(here.process);
  const others = runs.filter(({ seq }) => seq !== here.seq);
  const [run, rival] = /^(?:other|previous|last)$/i.test(name)
    ? others.slice(0, 1)
    : bestNamed(runs, name, (run) => [run.name, run.variant ?? ""]);
  return run && !rival
    ? run
    : `I'm not sure which you mean. In ${here.title} you have ${listed(runs.map((run) => run.name))}.`;
}

async function pickGame({ games }: Parts, name: string): Promise<string> {
  const [known] = bestNamed(await games.all(), name, ({ title, process }) => [title, process], {
    parts: false,
  });
  await games.pick(known?.process ?? name);
  return known
    ? `${known.title} it is, on "${games.here?.name}".`
    : `${name} it is. I'll keep track of this playthrough.`;
}

async function rewind(
  { timelines, now }: Parts,
  here: Run,
  { name, minutes }: PlaythroughRequest,
): Promise<string> {
  const marks = await timelines.checkpoints(here);
  const [mark] = minutes
    ? []
    : name
      ? bestNamed(marks, name, (mark) => [mark.name])
      : marks.filter(({ lost }) => !lost);
  const at = minutes ? now() - Math.round(minutes * 60_000) : (mark?.at ?? lastShown(name ?? "", now()));
  if (at === undefined) {
    const known =
      marks.length > 0
        ? `I have ${listed(marks.slice(0, 5).map((mark) => mark.name))}.`
        : "None is marked yet.";
    return `I can't find that checkpoint. ${known} You can also say "rewind twenty minutes".`;
  }
  const { hidden } = await timelines.rewind(here, at);
  const aside = hidden === 1 ? "one thing" : `${hidden} things`;
  return `We're back at ${mark ? `"${mark.name}"` : timeOfDay.format(at)}.${hidden > 0 ? ` I've put aside ${aside} from after that.` : ""}`;
}

async function carryOut(parts: Parts, request: PlaythroughRequest): Promise<string> {
  const { games, timelines, recaps, now } = parts;
  const { action } = request;
  const name = request.name?.trim() || undefined;
  const { here } = games;
  if (action === "pick_game") return name ? pickGame(parts, name) : NO_GAME;
  if (!here) return NO_GAME;
  switch (action) {
    case "new":
      return `Started "${(await games.create(here.process, name, here.variant)).name}", with a clean slate.`;
    case "switch": {
      const run = await named(games, here, name ?? "other");
      if (typeof run === "string") return run;
      await games.switchTo(run);
      return `We're on "${run.name}" now.`;
    }
    case "rename":
      return name
        ? `This playthrough is now "${(await games.change(here, { name })).name}".`
        : "What should I call it?";
    case "list":
      return `In ${here.title} you have ${listed((await games.list(here.process)).map((run) => run.name))}. This is "${here.name}".`;
    case "checkpoint":
      return `Marked "${(await timelines.mark(here, name ?? `Checkpoint at ${timeOfDay.format(now())}`)).name}".`;
    case "rewind":
      return rewind(parts, here, { ...request, name });
    case "undo_rewind": {
      const latest = await timelines.latestRewind(here);
      if (latest) await timelines.undo(latest.id);
      return latest ? "Rewind undone. It's all back." : "There's no rewind to undo.";
    }
    case "fork":
      return `Forked. We're on "${(await timelines.fork(here, name)).name}" now, and "${here.name}" stays as it was.`;
    case "recap":
      return (await recaps.recapOf(here)) ?? "I don't know anything about this playthrough yet.";
  }
}

export const playthroughTools = (parts: Parts): Tool[] => [
  defineTool({
    name: "playthrough",
    description:
      "Manage the game being played and its playthroughs. checkpoint marks this moment. rewind, when the player has loaded an earlier save, goes back to a checkpoint or by some minutes. recap says where they left off.",
    args: PlaythroughRequest,
    effect: "write",
    match({ words }) {
      const request = playthroughRequest(words);
      // With no game known, "where was I?" is more likely about the conversation.
      return request?.action === "recap" && !parts.games.here ? undefined : request;
    },
    askedFor: (_, { words }) => ABOUT_PLAYTHROUGHS.test(words),
    run: async (request) => plainOutcome(await carryOut(parts, request)),
  }),
  defineTool({
    name: "delete_playthrough",
    description: "Delete a playthrough of this game, with all that is remembered about it.",
    args: z.object({ name: z.string().max(200).optional().describe("Leave out for the present one") }),
    effect: "delete",
    match: ({ words }) => deleteRequest(words),
    // It cannot be undone and a word is easily misheard, so it is always confirmed, unless there is nothing to delete.
    askedFor: async ({ name }) =>
      !parts.games.here || typeof (await named(parts.games, parts.games.here, name)) === "string",
    async question({ name }) {
      const run = parts.games.here && (await named(parts.games, parts.games.here, name));
      return `Should I delete "${typeof run === "object" ? run.name : name}" and all that I remember of it?`;
    },
    async run({ name }) {
      const run = parts.games.here ? await named(parts.games, parts.games.here, name) : NO_GAME;
      if (typeof run === "string") return plainOutcome(run);
      await parts.games.remove(run);
      return { ...plainOutcome(`"${run.name}" is deleted.`), chime: "memory_removed" };
    },
  }),
];
