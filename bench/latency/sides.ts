import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { prompt } from "../../src/agent/prompt-files.ts";
import { joinSamples } from "../../src/core/speech.ts";
import { FRAME_MS, readPcm16 } from "../../src/protocol/audio-frames.ts";
import { peerCommand } from "../peers/index.ts";
import { pcmOf, SPEECH_RATE, type Stages } from "../support/engine-server.ts";
import type { Choices, OpenEngines } from "../support/engines.ts";
import { startServer } from "../support/server.ts";
import { Window } from "../support/window.ts";
import type { StartSide } from "./side.ts";

export const BASELINE_WAIT_MS = 1_700;
const PRE_ROLL_FRAMES = 15;

export const tagalong =
  (choices: Choices, command?: string[]): StartSide =>
  async (watcher) => {
    const server = await startServer(choices, command);
    const window = await Window.open(server);
    window.on("speech", watcher.speech);
    window.on("message", (message) => {
      if (message.type === "heard" && message.outcome === "turn") watcher.turnEnded();
      if (message.type === "message" && message.message.timings) watcher.timings(message.message.timings);
    });
    return {
      hear: (frame) => window.hear(frame, window.play()),
      reset: async () => window.send({ type: "select_chat", chat_id: null }),
      async [Symbol.asyncDispose]() {
        window[Symbol.dispose]();
        await server[Symbol.asyncDispose]();
      },
    };
  };

/** A program in `bench/peers`, which connects back to us for its audio. */
export const peer =
  (name: "livekit" | "pipecat", enginesUrl: string): StartSide =>
  async (watcher) => {
    const { command, args } = await peerCommand(name);
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    const child = spawn(command, args, {
      stdio: ["ignore", "ignore", "inherit"],
      env: {
        ...process.env,
        ENGINES_URL: enginesUrl,
        AUDIO_URL: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
        SYSTEM_PROMPT: prompt("system"),
      },
    });
    const exited = once(child, "exit");
    const unlessExited = <Value>(work: Promise<Value>) =>
      Promise.race([work, exited.then(() => Promise.reject(new Error(`${name} has exited.`)))]);
    const [socket] = (await unlessExited(once(server, "connection"))) as [WebSocket];
    const told = new EventEmitter().on("turn", watcher.turnEnded);
    socket.on("message", (data: Buffer, binary) => {
      if (binary) watcher.speech({ samples: readPcm16(data), sampleRate: SPEECH_RATE });
      else told.emit(data.toString());
    });
    await unlessExited(once(told, "ready"));
    return {
      hear: (frame) => socket.send(pcmOf(frame)),
      async reset() {
        socket.send("reset");
        await unlessExited(once(told, "ready"));
      },
      async [Symbol.asyncDispose]() {
        socket.close();
        await exited;
        server.close();
      },
    };
  };

/** Waits out a long silence, then transcribes, writes and synthesises, each after the last has finished. */
export const baseline =
  (stages: Stages, engines: OpenEngines): StartSide =>
  async (watcher) => {
    const ear = engines.openEar();
    let frames: Float32Array[] = [];
    let silentFrames: number | undefined;
    let turn = new AbortController();

    async function answer(samples: Float32Array, signal: AbortSignal) {
      watcher.turnEnded();
      const messages = [
        { role: "system", content: prompt("system") },
        { role: "user", content: await stages.transcribe(samples) },
      ];
      const sound = await stages.synthesize((await Array.fromAsync(stages.reply(messages, signal))).join(""));
      if (!signal.aborted) watcher.speech(sound);
    }

    return {
      async hear(mic) {
        const [heard] = await ear.hear([{ mic }]);
        frames.push(mic);
        if ((heard?.speech ?? 0) >= 0.5) silentFrames = 0;
        else if (silentFrames === undefined) frames = frames.slice(-PRE_ROLL_FRAMES);
        else if (++silentFrames * FRAME_MS >= BASELINE_WAIT_MS) {
          silentFrames = undefined;
          const { signal } = turn;
          await answer(joinSamples(frames.splice(0)), signal).catch(
            (error) => signal.aborted || console.error(error),
          );
        }
      },
      async reset() {
        turn.abort();
        turn = new AbortController();
      },
      [Symbol.asyncDispose]: async () => ear.close(),
    };
  };
