import type { Media } from "../core/database.ts";
import type { Ear, Transcriber } from "../core/speech.ts";
import type { MicFrame, SpeechFrame } from "../protocol/audio-frames.ts";
import type { ClientMessage, ServerMessage } from "../protocol/socket.ts";
import { startsAwake } from "./attention.ts";
import { Conversation } from "./conversation.ts";
import { Microphone } from "./microphone.ts";
import type { Speaker } from "./narration.ts";
import type { TurnParts } from "./turn-parts.ts";

/** A connected window. */
export interface Client {
  send(message: ServerMessage): void;
  play(frame: SpeechFrame): void;
}

export interface LiveVoiceParts extends TurnParts {
  openEar(): Ear;
  transcriber: Transcriber;
  /** Whether a speech provider is chosen at all. */
  canSpeak(): boolean;
  encode(samples: Float32Array): Media;
  settled(chatId: string): void;
  /** A window has taken the audio. */
  arrived?(): void;
}

/** The messages that need nothing from outside the voice loop. */
export type VoiceMessage = Exclude<ClientMessage, { type: "say" | "attach" | "select_chat" }>;

/** Joins any number of windows to the one conversation. One of them holds the audio. */
export class LiveVoice {
  readonly conversation: Conversation;
  readonly #parts: LiveVoiceParts;
  /** With the state that each was last sent. */
  readonly #clients = new Map<Client, string>();
  readonly #monitors = new Set<Client>();
  #holder: Client | undefined;
  #microphone: Microphone | undefined;
  #microphoneState: "closed" | "open" | "test" = "closed";

  constructor(parts: LiveVoiceParts) {
    this.#parts = parts;
    this.conversation = new Conversation(parts, {
      speaker: () => this.#speaker(),
      show: (message) => this.broadcast(message),
      changed: () => this.#publishState(),
      direct: (directive) => {
        if (directive.type === "stop_listening") this.#microphone?.sleep();
      },
      settled: (chatId) => {
        this.#microphone?.wakefulness.renew();
        parts.settled(chatId);
      },
    });
  }

  /** Whether anything said now would be heard. */
  get audible(): boolean {
    return this.#speaker() !== undefined;
  }

  connect(client: Client): void {
    this.#clients.set(client, "");
    this.#publishState();
  }

  disconnect(client: Client): void {
    this.#clients.delete(client);
    this.#monitors.delete(client);
    // With no window left, the rest of a reply could be neither heard nor shown.
    if (this.#clients.size === 0) this.conversation.stop();
    if (client === this.#holder) this.#handAudioTo(undefined);
  }

  broadcast(message: ServerMessage): void {
    for (const client of message.type === "meter" ? this.#monitors : this.#clients.keys())
      client.send(message);
  }

  hear(client: Client, frame: MicFrame): void {
    if (client === this.#holder) this.#microphone?.push(frame);
  }

  receive(client: Client, message: VoiceMessage): void {
    if (message.type === "stop") this.conversation.stop();
    else if (message.type === "set_awake" && message.awake) this.#microphone?.wakefulness.call();
    else if (message.type === "set_awake") this.#microphone?.wakefulness.set(false);
    else if (message.type === "monitor") this.#monitors[message.on ? "add" : "delete"](client);
    else if (message.type === "take_audio") {
      if (client !== this.#holder && !(message.if_free && this.#holder)) this.#handAudioTo(client);
    } else if (client !== this.#holder) return;
    else if (message.type === "microphone") this.#setMicrophone(message.state);
    else if (message.type === "talk") this.#microphone?.talk(message.pressed);
    else if (message.reply === this.conversation.stage.current?.id) {
      this.conversation.stage.current.narration.played(message.chunk, message.ms, message.finished);
    }
  }

  settingsChanged(keys: string[]): void {
    if (keys.includes("handsfree_mode")) {
      this.#microphone?.wakefulness.set(startsAwake(this.#parts.settings()), { quietly: true });
    }
    if (!this.audible) this.conversation.stage.current?.narration.silence();
  }

  async close(): Promise<void> {
    this.#setMicrophone("closed");
    this.conversation.stop();
    await this.conversation.turn?.done;
  }

  #speaker(): Speaker | undefined {
    const holder = this.#holder;
    if (!holder || !this.#parts.settings().narrate_enabled || !this.#parts.canSpeak()) return undefined;
    return {
      play: holder.play,
      control: (reply, action) => holder.send({ type: "playback", reply, action }),
    };
  }

  /** The rest of a reply cannot follow the audio to another window, so it is shown there. */
  #handAudioTo(client: Client | undefined): void {
    this.#setMicrophone("closed");
    this.conversation.stage.current?.narration.silence();
    this.#holder = client;
    if (client) this.#parts.arrived?.();
    this.#publishState();
  }

  #setMicrophone(state: "closed" | "open" | "test"): void {
    if (state === this.#microphoneState) return;
    this.#microphoneState = state;
    this.#microphone?.close();
    this.#microphone = state === "closed" ? undefined : this.#openMicrophone(state === "test");
    this.#publishState();
  }

  #openMicrophone(testing: boolean): Microphone {
    return new Microphone({
      ...this.#parts,
      testing,
      conversation: this.conversation,
      ear: this.#parts.openEar(),
      show: (message) => this.broadcast(message),
      monitored: () => this.#monitors.size > 0,
      changed: () => this.#publishState(),
      shut: () => {
        this.#holder?.send({ type: "close_microphone" });
        this.#setMicrophone("closed");
      },
    });
  }

  #publishState(): void {
    const { activity, chatId, attached } = this.conversation;
    this.#microphone?.wakefulness.setIdle(activity === "idle");
    for (const [client, sent] of this.#clients) {
      const state: ServerMessage = {
        type: "state",
        activity,
        awake: this.#microphone?.wakefulness.awake ?? true,
        microphone_open: this.#microphoneState === "open",
        chat_id: chatId,
        attached: attached !== undefined,
        audio: client === this.#holder ? "here" : this.#holder ? "elsewhere" : "nobody",
      };
      const summary = JSON.stringify(state);
      if (summary === sent) continue;
      this.#clients.set(client, summary);
      client.send(state);
    }
  }
}
