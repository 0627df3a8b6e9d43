import { EventEmitter, on, once } from "node:events";
import { WebSocket } from "ws";
import {
  decodeSpeechFrame,
  encodeMicFrame,
  FRAME_MS,
  FRAME_SAMPLES,
  type SpeechFrame,
} from "../../src/protocol/audio-frames.ts";
import type { ClientMessage, ServerMessage } from "../../src/protocol/socket.ts";
import { createDecimator } from "../../src/web/audio/worklets/decimator.ts";
import { CONTEXT_RATE } from "../../src/web/audio/worklets/messages.ts";
import { SpeechQueue } from "../../src/web/audio/worklets/speech-queue.ts";
import type { Server } from "./server.ts";

const WAIT_MS = 60_000;

interface Events {
  message: [ServerMessage];
  speech: [SpeechFrame];
}

/** The app's window without a browser: its protocol, and its own playback code. */
export class Window extends EventEmitter<Events> implements Disposable {
  readonly #socket: WebSocket;
  readonly #queue = new SpeechQueue((progress) => this.send({ type: "played", ...progress }));
  readonly #decimate = createDecimator();

  static async open({ url, token }: Server): Promise<Window> {
    const socket = new WebSocket(`${url}/api/socket`, { headers: { authorization: `Bearer ${token}` } });
    const window = new Window(socket);
    await once(socket, "open");
    window.send({ type: "take_audio" });
    window.send({ type: "microphone", state: "open" });
    return window;
  }

  private constructor(socket: WebSocket) {
    super();
    this.#socket = socket;
    socket.on("message", (data: Buffer, binary) => {
      if (binary) this.emit("speech", decodeSpeechFrame(data));
      else this.emit("message", JSON.parse(data.toString()));
    });
    this.on("speech", (frame) => this.#queue.push(frame));
    this.on("message", (message) => {
      if (message.type === "playback") this.#queue.control(message.reply, message.action);
      if (message.type === "problem") console.error(message.detail);
    });
  }

  send(message: ClientMessage): void {
    this.#socket.send(JSON.stringify(message));
  }

  /** The next 32 ms that go to the speakers, at the microphone's rate. */
  play(): Float32Array {
    const block = new Float32Array((CONTEXT_RATE * FRAME_MS) / 1000);
    this.#queue.render(block);
    return this.#decimate(block) ?? new Float32Array(FRAME_SAMPLES);
  }

  hear(mic: Float32Array, played?: Float32Array): void {
    this.#socket.send(encodeMicFrame(played?.some((sample) => sample !== 0) ? { mic, played } : { mic }));
  }

  async next(wanted: (message: ServerMessage) => boolean): Promise<void> {
    for await (const [message] of on(this, "message", { signal: AbortSignal.timeout(WAIT_MS) }))
      if (wanted(message)) return;
  }

  [Symbol.dispose](): void {
    this.#socket.terminate();
  }
}
