import { setTimeout as sleep } from "node:timers/promises";
import { joinSamples } from "../../src/core/speech.ts";
import { FRAME_SAMPLES } from "../../src/protocol/audio-frames.ts";
import type { PlaybackAction } from "../../src/protocol/socket.ts";
import { scripted, serveStages } from "../support/engine-server.ts";
import type { Part } from "../support/part.ts";
import { synthesised } from "../support/questions.ts";
import { type Recording, samplesIn, spokenSpan } from "../support/recordings.ts";
import { REPLIES } from "../support/replies.ts";
import { inMs, outOf } from "../support/report.ts";
import { Room } from "../support/room.ts";
import { startServer } from "../support/server.ts";
import { median } from "../support/statistics.ts";
import { Window } from "../support/window.ts";

const ECHO = { gain: 10 ** (-12 / 20), delayMs: 120 };
const REPLY_COUNT = 20;
const STOPS = ["Stop.", "Stop!", "Wait.", "Stop talking."].flatMap((text) => [text, text, text]);
/** The player's "stop" falls on a different word of each reply. */
const STOP_AFTER_MS = { first: 600, step: 170 };
const ROOM_CLEARS_MS = 1_200;

interface Order {
  action: PlaybackAction;
  at: number;
}

const unused = () => Promise.reject(new Error("The server has its own speech engines."));

/** Everything that the window plays comes back into its microphone, with no browser to cancel it. */
export const echo: Part = async () => {
  const stops = await synthesised(STOPS);
  let reply = "";
  using model = await serveStages({
    reply: () => scripted(reply, 0, 0),
    transcribe: unused,
    synthesize: unused,
  });
  await using server = await startServer({
    llm_provider: "custom",
    custom_openai_base_url: `${model.url}/v1`,
  });
  using window = await Window.open(server);
  let travelling: Float32Array = new Float32Array(samplesIn(ECHO.delayMs));
  using room = new Room((mic) => {
    const played = window.play();
    const arriving = joinSamples([travelling, played]);
    travelling = arriving.slice(FRAME_SAMPLES);
    window.hear(
      mic.map((sample, index) => sample + ECHO.gain * (arriving[index] ?? 0)),
      played,
    );
  });
  let orders: Order[] = [];
  let strayTurns = 0;
  window.on("message", (message) => {
    if (message.type === "playback") orders.push({ action: message.action, at: performance.now() });
    if (message.type === "heard" && message.outcome === "turn") strayTurns++;
  });

  /** Has one reply spoken. Times are counted from the first sound of `over`. */
  async function speak(index: number, over?: Recording): Promise<Order[]> {
    reply = REPLIES[index % REPLIES.length] ?? "";
    orders = [];
    const ended = window.next(({ type }) => type === "reply_end");
    window.send({ type: "say", text: "What now?" });
    await window.next((message) => message.type === "state" && message.activity === "speaking");
    await sleep(STOP_AFTER_MS.first + (over ? index * STOP_AFTER_MS.step : 0));
    const origin = over ? room.say(over.samples) + spokenSpan(over.samples).startMs : 0;
    await ended;
    await sleep(ROOM_CLEARS_MS);
    return orders.map(({ action, at }) => ({ action, at: at - origin }));
  }

  const alone: Order[][] = [];
  for (let index = 0; index < REPLY_COUNT; index++) alone.push(await speak(index));
  const turnsFromEcho = strayTurns;
  const stopped: Order[][] = [];
  for (const [index, stop] of stops.entries()) stopped.push(await speak(index, stop));

  const having = (replies: Order[][], wanted: PlaybackAction) =>
    outOf(replies.filter((given) => given.some(({ action }) => action === wanted)).length, replies.length);
  // Playback has halted at the first pause or stop that no resume follows.
  const halts = stopped.map((given) => {
    const lasting = given.slice(given.findLastIndex(({ action }) => action === "resume") + 1);
    return lasting.find(({ action }) => action !== "duck")?.at ?? Number.POSITIVE_INFINITY;
  });
  return [
    {
      title: "Our own voice fed back at -12 dB, 120 ms late",
      columns: ["", "Measured"],
      rows: [
        ["Replies cut off by their echo", having(alone, "stop")],
        ["Replies paused by it", having(alone, "pause")],
        ["Replies ducked by it", having(alone, "duck")],
        ["Turns made of it", turnsFromEcho],
        ['Replies cancelled by "stop" or "wait" over them', having(stopped, "stop")],
        ["From that word's first sound to silence, median", inMs(median(halts))],
        ["The same, slowest", inMs(Math.max(...halts))],
      ],
    },
  ];
};
