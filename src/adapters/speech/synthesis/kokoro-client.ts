import { z } from "zod";
import { codeOf, Fault, messageOf } from "../../../core/fault.ts";
import type { Disclosure, Outbound } from "../../../core/outbound.ts";
import type { Sound } from "../../../core/speech.ts";
import { readPcm16 } from "../../../protocol/audio-frames.ts";

export interface KokoroRequest {
  input: string;
  voice: string;
  speed: number;
}

const SAMPLE_RATE = 24_000;
/** Long enough for a server on a slow processor to load a language and finish a paragraph. */
const STALL_MS = 30_000;
const LIST_STALL_MS = 5_000;
/** About 45 minutes of speech. */
const MAX_REPLY_BYTES = 128 * 2 ** 20;

const VoiceList = z.object({
  voices: z.array(z.union([z.string(), z.object({ id: z.string() }).transform(({ id }) => id)])),
});

const Refusal = z.object({
  detail: z.union([
    z.string(),
    z.object({ message: z.string() }).transform(({ message }) => message),
    z.array(z.object({ msg: z.string() })).transform((errors) => errors.map(({ msg }) => msg).join("; ")),
  ]),
});

function parseJson<Value>(schema: z.ZodType<Value>, body: Buffer): Value | undefined {
  try {
    return schema.parse(JSON.parse(body.toString()));
  } catch {
    return undefined;
  }
}

/** The two routes of a Kokoro-FastAPI server that Tagalong uses. */
export function kokoroClient(address: string, outbound: Outbound) {
  const base = `${address.replace(/\/+$/, "").replace(/\/v1$/, "")}/v1`;

  const failure = (code: string, what: string, remedy: string) =>
    new Fault("upstream", code, `The Kokoro server at ${URL.parse(base)?.host} ${what}. ${remedy}`);

  async function request(path: string, disclosure: Disclosure, init: RequestInit, stallMs: number) {
    if (!address) {
      throw new Fault("input", "kokoro_not_set", "The Kokoro server has no address. Set KOKORO_BASE_URL.");
    }
    const watchdog = new AbortController();
    const stall = setTimeout(() => {
      watchdog.abort(failure("kokoro_stalled", `sent nothing for ${stallMs / 1000} s`, "Restart it."));
    }, stallMs);
    const signal = AbortSignal.any([watchdog.signal, ...(init.signal ? [init.signal] : [])]);
    let response: Response | undefined;
    const parts: Uint8Array[] = [];
    try {
      response = await outbound(disclosure)(base + path, { ...init, signal });
      let received = 0;
      for await (const part of response.body ?? []) {
        stall.refresh();
        received += part.length;
        if (received > MAX_REPLY_BYTES) throw failure("kokoro_bad_reply", "would not stop", "Restart it.");
        parts.push(part);
      }
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Fault) throw error;
      if (response) throw failure("kokoro_bad_reply", "broke off its reply", "Look at its log.");
      const cause = (error instanceof Error && codeOf(error.cause)) || messageOf(error);
      throw failure(
        "kokoro_unreachable",
        `cannot be reached (${cause})`,
        "Start it, or check KOKORO_BASE_URL.",
      );
    } finally {
      clearTimeout(stall);
    }
    const body = Buffer.concat(parts);
    if (!response.ok) {
      const cause = parseJson(Refusal, body)?.detail.slice(0, 160) ?? response.statusText;
      const remedy = response.status >= 500 ? "Look at its log." : "Check KOKORO_VOICE and KOKORO_BASE_URL.";
      throw failure("kokoro_refused", `answered ${response.status} (${cause})`, remedy);
    }
    return { body, type: response.headers.get("content-type") ?? "" };
  }

  return {
    async voices(signal?: AbortSignal): Promise<string[]> {
      const disclosure = { purpose: "List the Kokoro server's voices", contents: "Nothing of yours" };
      const { body } = await request("/audio/voices", disclosure, { signal }, LIST_STALL_MS);
      const list = parseJson(VoiceList, body);
      if (!list) throw failure("kokoro_bad_reply", "sent no list of voices", "Check KOKORO_BASE_URL.");
      return list.voices;
    },

    async speak(speech: KokoroRequest, signal?: AbortSignal): Promise<Sound> {
      const disclosure = { purpose: "Speak through the Kokoro server", contents: "The text to be spoken" };
      const init = {
        method: "POST",
        headers: { "content-type": "application/json" },
        // Streamed, because only then does closing the connection stop the server's work.
        body: JSON.stringify({ ...speech, model: "kokoro", response_format: "pcm", stream: true }),
        signal,
      };
      const { body, type } = await request("/audio/speech", disclosure, init, STALL_MS);
      // Raw samples have no header, so a web page would be played as loud noise.
      if (/^text\/|json/.test(type)) {
        throw failure("kokoro_bad_reply", "sent text and not sound", "Check KOKORO_BASE_URL.");
      }
      // The status is sent before synthesis starts, so a failure looks like an empty success.
      if (body.length < 2) throw failure("kokoro_bad_reply", "sent no sound", "Look at its log.");
      return { samples: readPcm16(body), sampleRate: SAMPLE_RATE };
    },
  };
}
