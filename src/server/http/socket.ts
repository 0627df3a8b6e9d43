import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { Fault } from "../../core/fault.ts";
import { decodeMicFrame, encodeSpeechFrame } from "../../protocol/audio-frames.ts";
import { LIMITS } from "../../protocol/common.ts";
import { ClientMessage } from "../../protocol/socket.ts";
import type { Client } from "../../voice/live-voice.ts";
import { problemOf } from "../../voice/problem.ts";
import type { Companion } from "../companion.ts";
import { pictureFrom, wordsFor } from "../uploads.ts";
import { errorResponse } from "./errors.ts";
import type { Guard } from "./guard.ts";

const MOST_WINDOWS = 32;
/** A window that has not answered one ping by the next is gone, and must not keep the audio. */
const PING_EVERY_MS = 15_000;

const malformed = (cause: string) =>
  new Fault("malformed", "bad_message", `The window sent ${cause}. Reload it.`);

function parse(text: string): ClientMessage {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw malformed("a message that is not JSON");
  }
  const parsed = ClientMessage.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue?.code !== "too_big")
    throw malformed(`a message that is not valid (${issue?.path.join(".")}: ${issue?.message})`);
  const limits = `${LIMITS.messageChars} characters and a picture of ${LIMITS.pictureBytes / 2 ** 20} MB`;
  throw new Fault("too_large", "too_large", `A message holds at most ${limits}. Send less at a time.`);
}

function serveWindow(socket: WebSocket, { voice, chats, idleWork }: Companion): void {
  const client: Client = {
    send: (message) => socket.send(JSON.stringify(message)),
    play: (frame) => socket.send(encodeSpeechFrame(frame)),
  };
  const complain = (error: unknown) => client.send({ type: "problem", ...problemOf(error) });

  async function act(message: Extract<ClientMessage, { type: "say" | "attach" | "select_chat" }>) {
    const { conversation } = voice;
    if (message.type === "select_chat") {
      if (message.chat_id) await chats.require(message.chat_id);
      conversation.selectChat(message.chat_id);
      return idleWork.warm();
    }
    const picture = message.image ? await pictureFrom(message.image) : undefined;
    if (message.type === "attach") return conversation.attach(picture);
    conversation.type(wordsFor(message.text, picture ?? conversation.attached), picture);
  }

  // These three wait on the disk or on decoding, and keep their order. The rest must not wait behind them.
  let slow = Promise.resolve();
  socket.on("message", (data: Buffer, binary) => {
    try {
      if (binary) {
        const frame = decodeMicFrame(data);
        if (!frame) throw malformed("audio of the wrong length");
        return voice.hear(client, frame);
      }
      const message = parse(data.toString());
      if (message.type !== "say" && message.type !== "attach" && message.type !== "select_chat")
        return voice.receive(client, message);
      slow = slow.then(() => act(message)).catch(complain);
    } catch (error) {
      complain(error);
    }
  });

  let answered = true;
  const heartbeat = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, PING_EVERY_MS);
  socket.on("pong", () => {
    answered = true;
  });
  socket.on("error", () => socket.terminate());
  socket.on("close", () => {
    clearInterval(heartbeat);
    voice.disconnect(client);
  });
  voice.connect(client);
}

/** Serves `/api/socket` behind the same checks as HTTP. Returns the way to close every connection. */
export function serveSocket(server: Server, companion: Companion, guard: Guard): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.requestBytes });

  function admit(request: IncomingMessage) {
    const url = URL.parse(request.url ?? "", `http://${request.headers.host}`);
    if (url?.pathname !== "/api/socket")
      throw new Fault("missing", "no_such_route", "The WebSocket is at /api/socket.");
    const caller = { url, header: (name: string) => request.headers[name]?.toString() };
    guard.checkPlace(caller);
    guard.checkToken(caller);
    if (sockets.clients.size >= MOST_WINDOWS)
      throw new Fault("unavailable", "too_many_windows", `${MOST_WINDOWS} windows are open. Close some.`);
  }

  server.on("upgrade", async (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    try {
      admit(request);
      sockets.handleUpgrade(request, stream, head, (socket) => serveWindow(socket, companion));
    } catch (error) {
      stream.on("error", () => {});
      const refusal = errorResponse(error, companion.log);
      const status = `${refusal.status} ${STATUS_CODES[refusal.status]}`;
      stream.end(
        `HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Type: application/json\r\n\r\n${await refusal.text()}`,
      );
    }
  });
  return () => {
    for (const socket of sockets.clients) socket.terminate();
  };
}
