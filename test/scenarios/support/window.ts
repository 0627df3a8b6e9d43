import { ServerMessage } from "../../../src/protocol/socket.ts";
import { MS_A_LETTER } from "./engines.ts";

/** Plays chunks in order, obeys playback orders and reports progress, as the browser's player does. */
export function fakeWindow(voice) {
  const orders = new Map();
  const window = {
    messages: [],
    /** Every chunk received, with how far it has played. */
    chunks: [],
    /** Chunks that came after their reply's `stop`. */
    lateChunks: [],
    frozen: false,
    send(message) {
      window.messages.push(ServerMessage.parse(message));
      if (message.type === "playback" && orders.get(message.reply) !== "stop")
        orders.set(message.reply, message.action);
    },
    play({ reply, chunk, samples }) {
      const list = orders.get(reply) === "stop" ? window.lateChunks : window.chunks;
      list.push({ reply, chunk, text: samples.text, durationMs: samples.length, ms: 0 });
    },
    tell: (message) => voice.receive(window, message),
    tick(elapsedMs) {
      const head = window.pending[0];
      if (!head || window.frozen || orders.get(head.reply) === "pause") return;
      head.ms = Math.min(head.durationMs, head.ms + elapsedMs);
      const { reply, chunk, ms, durationMs } = head;
      window.tell({ type: "played", reply, chunk, ms, finished: ms === durationMs });
    },
    get pending() {
      return window.chunks.filter(
        ({ reply, ms, durationMs }) => ms < durationMs && orders.get(reply) !== "stop",
      );
    },
    /** The letters that have come out of the speakers, of one reply or of all. */
    heard: (only) =>
      window.chunks
        .filter(({ reply, ms }) => ms > 0 && (only === undefined || reply === only))
        .map(({ text, ms }) => text.slice(0, ms / MS_A_LETTER))
        .join(" "),
    all: (type) => window.messages.filter((message) => message.type === type),
    get state() {
      return window.all("state").at(-1);
    },
    get orders() {
      return window.all("playback").map(({ action }) => action);
    },
    get chimes() {
      return window.all("chime").map(({ name }) => name);
    },
    get problems() {
      return window.all("problem").map(({ code }) => code);
    },
    get shown() {
      return window
        .all("reply_text")
        .map(({ text }) => text)
        .join("");
    },
  };
  voice.connect(window);
  return window;
}
