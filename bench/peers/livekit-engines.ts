// The shared engines as non-streaming LiveKit plugins. The session wraps each in its own stream adapter.
import {
  type APIConnectOptions,
  type AudioBuffer,
  AudioByteStream,
  mergeFrames,
  normalizeLanguage,
  shortuuid,
  stt,
  tts,
} from "@livekit/agents";
import { pcmOf, SPEECH_RATE } from "./livekit-audio.ts";

async function post(url: string, type: string, body: string | Uint8Array, signal?: AbortSignal) {
  const response = await fetch(url, { method: "POST", headers: { "content-type": type }, body, signal });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response;
}

export class SharedTranscription extends stt.STT {
  label = "shared.STT";
  readonly #url: string;

  constructor(enginesUrl: string) {
    super({ streaming: false, interimResults: false });
    this.#url = `${enginesUrl}/transcribe`;
  }

  protected async _recognize(audio: AudioBuffer, signal?: AbortSignal): Promise<stt.SpeechEvent> {
    const response = await post(this.#url, "application/octet-stream", pcmOf(mergeFrames(audio)), signal);
    const { text } = (await response.json()) as { text: string };
    return {
      type: stt.SpeechEventType.FINAL_TRANSCRIPT,
      alternatives: [{ text, language: normalizeLanguage("en"), startTime: 0, endTime: 0, confidence: 1 }],
    };
  }

  stream(): never {
    throw new Error("The shared transcription does not stream.");
  }
}

export class SharedSynthesis extends tts.TTS {
  label = "shared.TTS";
  readonly #url: string;

  constructor(enginesUrl: string) {
    super(SPEECH_RATE, 1, { streaming: false });
    this.#url = `${enginesUrl}/synthesize`;
  }

  synthesize(text: string, options?: APIConnectOptions, signal?: AbortSignal): tts.ChunkedStream {
    return new SpokenSentence(this.#url, text, this, options, signal);
  }

  stream(): never {
    throw new Error("The shared synthesis does not stream.");
  }
}

class SpokenSentence extends tts.ChunkedStream {
  label = "shared.ChunkedStream";
  readonly #url: string;

  constructor(url: string, ...rest: ConstructorParameters<typeof tts.ChunkedStream>) {
    super(...rest);
    this.#url = url;
  }

  protected async run(): Promise<void> {
    try {
      const body = JSON.stringify({ text: this.inputText });
      const response = await post(this.#url, "application/json", body, this.abortSignal);
      const framer = new AudioByteStream(SPEECH_RATE, 1);
      const frames = [...framer.write(await response.arrayBuffer()), ...framer.flush()];
      const requestId = shortuuid();
      for (const frame of frames) {
        this.queue.put({ requestId, segmentId: requestId, frame, final: frame === frames.at(-1) });
      }
    } catch (error) {
      if (!this.abortSignal.aborted) throw error;
    }
  }
}
