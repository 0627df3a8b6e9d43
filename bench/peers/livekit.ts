// LiveKit Agents at its default delays, on the benchmark's engines and audio socket.
import { once } from "node:events";
import { initializeLogger, llm, voice } from "@livekit/agents";
import { LLM } from "@livekit/agents-plugin-openai";
import { WebSocket } from "ws";
import { SocketInput, SocketOutput } from "./livekit-audio.ts";
import { SharedSynthesis, SharedTranscription } from "./livekit-engines.ts";

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The LiveKit peer needs the environment variable ${name}.`);
  return value;
}

const enginesUrl = setting("ENGINES_URL");
const audioUrl = setting("AUDIO_URL");
const instructions = setting("SYSTEM_PROMPT");

// Its logger can only write to stdout.
process.stdout.write = process.stderr.write.bind(process.stderr);
initializeLogger({ pretty: false, level: "warn" });

class Agent extends voice.Agent {
  override async onUserTurnCompleted(): Promise<void> {
    socket.send("turn");
  }
}

const agent = new Agent({ instructions });
const session = new voice.AgentSession({
  stt: new SharedTranscription(enginesUrl),
  llm: new LLM({ baseURL: `${enginesUrl}/v1`, apiKey: "unused", model: "shared" }),
  tts: new SharedSynthesis(enginesUrl),
  // Left unset, these two choose LiveKit's own models, which may run in its cloud.
  turnHandling: { turnDetection: "vad", interruption: { mode: "vad" } },
});

let turnIsOpen = false;
session.on(voice.AgentSessionEventTypes.UserStateChanged, ({ newState }) => {
  if (newState === "speaking") turnIsOpen = true;
});
session.on(voice.AgentSessionEventTypes.ConversationItemAdded, ({ item }) => {
  if (item.type === "message" && item.role === "user") turnIsOpen = false;
});

async function reset(): Promise<void> {
  // Only when needed, since it restarts the transcription stream.
  if (turnIsOpen) session.clearUserTurn();
  turnIsOpen = false;
  await session.interrupt().await;
  await session.waitForIdle();
  await agent.updateChatCtx(llm.ChatContext.empty());
  socket.send("ready");
}

const socket = new WebSocket(audioUrl);
const microphone = new SocketInput();
socket.on("close", () => process.exit(0));
socket.on("message", (data: Buffer, isBinary) => {
  if (isBinary) microphone.push(data);
  else if (data.toString() === "reset") void reset();
  else throw new Error(`The LiveKit peer got an unknown message: ${data}`);
});
await once(socket, "open");

session.input.audio = microphone;
session.output.audio = new SocketOutput(socket);
await session.start({ agent });
socket.send("ready");
