import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import type { Sound } from "../../src/core/speech.ts";
import { readPcm16, writePcm16 } from "../../src/protocol/audio-frames.ts";

/** Piper's rate, which the peers are told to expect. */
export const SPEECH_RATE = 22_050;

export interface ChatMessage {
  role: string;
  content: string;
}

/** The three stages of a turn, as every side gets them. */
export interface Stages {
  transcribe(samples: Float32Array): Promise<string>;
  reply(messages: ChatMessage[], signal: AbortSignal): AsyncIterable<string>;
  synthesize(text: string): Promise<Sound>;
}

export function pcmOf(samples: Float32Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(samples.length * 2);
  writePcm16(bytes, samples);
  return bytes;
}

/** Streams a fixed text. A word is a token and so is a mark; a long word is two, as in real vocabularies. */
export async function* scripted(text: string, firstTokenMs: number, tokenMs: number): AsyncIterable<string> {
  const startedAt = performance.now();
  for (const [index, token] of (text.match(/ ?\w{1,7}|\W/g) ?? []).entries()) {
    const waitMs = startedAt + firstTokenMs + index * tokenMs - performance.now();
    if (waitMs > 0) await sleep(waitMs);
    yield token;
  }
}

/** Serves the stages on loopback, the language model in OpenAI's format. */
export async function serveStages(stages: Stages) {
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    data: JSON.stringify({ id: "bench", model: "bench", choices: [{ index: 0, delta, finish_reason }] }),
  });
  const app = new Hono()
    .post("/transcribe", async ({ req }) =>
      Response.json({ text: await stages.transcribe(readPcm16(new Uint8Array(await req.arrayBuffer()))) }),
    )
    .post("/synthesize", async ({ req }) => {
      const { samples } = await stages.synthesize((await req.json<{ text: string }>()).text);
      return new Response(pcmOf(samples));
    })
    .get("/v1/models", () => Response.json({ data: [{ id: "bench" }] }))
    .post("/v1/chat/completions", (context) =>
      streamSSE(
        context,
        async (stream) => {
          const { messages } = await context.req.json<{ messages: ChatMessage[] }>();
          for await (const content of stages.reply(messages, context.req.raw.signal))
            await stream.writeSSE(chunk({ role: "assistant", content }));
          await stream.writeSSE(chunk({}, "stop"));
          await stream.writeSSE({ data: "[DONE]" });
        },
        async (error) => {
          if (!context.req.raw.signal.aborted) console.error(error);
        },
      ),
    );
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.dispose]: () => void server.close(),
  };
}
