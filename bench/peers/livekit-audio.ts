// The audio socket in the place of a LiveKit room.
import { setTimeout as sleep } from "node:timers/promises";
import { AudioByteStream, Future, stream, voice } from "@livekit/agents";
import type { AudioFrame } from "@livekit/rtc-node";
import type { WebSocket } from "ws";

export const SPEECH_RATE = 22_050;
const MICROPHONE_RATE = 16_000;
const MICROPHONE_FRAME_SAMPLES = 512;
/** How far a room's output runs ahead of playback: its default `queueSizeMs`. */
const QUEUE_MS = 200;
/** WebRTC takes audio in 10 ms steps. */
const TICK_MS = 10;

export const pcmOf = ({ data }: AudioFrame) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

export class SocketInput extends voice.AudioInput {
  readonly #framer = new AudioByteStream(MICROPHONE_RATE, 1, MICROPHONE_FRAME_SAMPLES);
  readonly #frames = stream.createStreamChannel<AudioFrame>();

  constructor() {
    super();
    this.multiStream.addInputStream(this.#frames.stream());
  }

  push(pcm: Uint8Array): void {
    for (const frame of this.#framer.write(pcm)) void this.#frames.write(frame);
  }
}

/** One reply's audio. */
type Segment = { sentMs: number; started: boolean; ended: Future<void> };

/** Can pause, as a room's output can: the session holds a reply back that way when the player goes on talking. */
export class SocketOutput extends voice.AudioOutput {
  readonly #socket: WebSocket;
  #segment: Segment | undefined;
  #resumed: Future<void> | undefined;
  #playsUntil = 0;
  #sending = Promise.resolve();

  constructor(socket: WebSocket) {
    super(SPEECH_RATE, undefined, { pause: true });
    this.#socket = socket;
  }

  override async captureFrame(frame: AudioFrame): Promise<void> {
    this.#segment ??= { sentMs: 0, started: false, ended: new Future() };
    const segment = this.#segment;
    this.#sending = this.#sending.then(() => this.#send(segment, frame));
    await super.captureFrame(frame);
  }

  async #send(segment: Segment, frame: AudioFrame): Promise<void> {
    if (segment.ended.done) return;
    if (this.#queuedMs > QUEUE_MS) await sleep(this.#queuedMs - QUEUE_MS);
    while (this.#resumed && !segment.ended.done) {
      await Promise.race([this.#resumed.await, segment.ended.await]);
      // The session also resumes just before it drops a paused reply. That must not count as speech.
      if (!segment.ended.done) await sleep(TICK_MS);
    }
    if (segment.ended.done) return;

    this.#socket.send(pcmOf(frame));
    const frameMs = (frame.samplesPerChannel / frame.sampleRate) * 1000;
    this.#playsUntil = performance.now() + this.#queuedMs + frameMs;
    segment.sentMs += frameMs;
    if (!segment.started) this.onPlaybackStarted(Date.now());
    segment.started = true;
  }

  override flush(): void {
    super.flush();
    const segment = this.#segment;
    if (!segment) return;
    void this.#sending.then(() => sleep(this.#queuedMs)).then(() => this.#finish(segment, false));
  }

  clearBuffer(): void {
    super.flush();
    this.#dropQueued();
    if (this.#segment) this.#finish(this.#segment, true);
  }

  override pause(): void {
    this.#resumed ??= new Future();
    this.#dropQueued();
  }

  override resume(): void {
    this.#resumed?.resolve();
    this.#resumed = undefined;
  }

  get #queuedMs(): number {
    return Math.max(0, this.#playsUntil - performance.now());
  }

  #dropQueued(): void {
    if (!this.#segment?.started || this.#playsUntil === 0) return;
    this.#segment.sentMs -= this.#queuedMs;
    this.#playsUntil = 0;
    this.#socket.send("clear");
  }

  #finish(segment: Segment, interrupted: boolean): void {
    if (segment.ended.done) return;
    segment.ended.resolve();
    this.#segment = undefined;
    this.onPlaybackFinished({ playbackPosition: segment.sentMs / 1000, interrupted });
  }
}
