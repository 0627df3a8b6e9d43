import { encodeWav } from "../adapters/audio/index.ts";
import { systemKeychain } from "../adapters/keychain.ts";
import { createOutbound } from "../adapters/outbound.ts";
import { shrinkForModel } from "../adapters/sight/index.ts";
import { createAgent, type FullAgent } from "../agent/agent.ts";
import { systemClock as clock } from "../core/clock.ts";
import type { Media, Migration } from "../core/database.ts";
import { asFault } from "../core/fault.ts";
import type { Thinker } from "../core/thinker.ts";
import { openMemory } from "../memory/memory.ts";
import { memoryMigrations } from "../memory/migrations.ts";
import { MIC_RATE } from "../protocol/audio-frames.ts";
import type { Topic } from "../protocol/socket.ts";
import { openStore, type Store } from "../store/store.ts";
import { LiveVoice } from "../voice/live-voice.ts";
import { voiceTools } from "../voice/tools.ts";
import { createEngines, type EngineOptions, type Engines } from "./engines.ts";
import { FEATURES } from "./features.ts";
import { dataFolder, type Environment, modelsFolder } from "./folders.ts";
import { createIdleWork } from "./idle-work.ts";
import { createPrivacyLog, privacyMigration } from "./privacy-log.ts";
import { createSchedulers } from "./schedulers.ts";
import { DECLARED } from "./settings/declared.ts";
import { type Overrides, readOverrides } from "./settings/overrides.ts";
import { openSettings, settingsMigration } from "./settings/settings-store.ts";

export const MIGRATIONS: Migration[] = [
  settingsMigration,
  privacyMigration,
  ...memoryMigrations,
  ...FEATURES.flatMap(({ migrations = [] }) => migrations),
];

export interface CompanionOptions {
  env: Environment;
  log(line: string): void;
  /** In place of the built-in ones, for a program that brings its own. */
  engines?(options: EngineOptions): Engines;
}

export type Companion = Awaited<ReturnType<typeof assemble>>;

const asRecording = (samples: Float32Array): Media => ({
  bytes: encodeWav({ samples, sampleRate: MIC_RATE }),
  mediaType: "audio/wav",
});

async function assemble(
  { log, engines: makeEngines = createEngines }: CompanionOptions,
  store: Store,
  overrides: Overrides,
) {
  const { database, media } = store;
  const { env } = overrides;
  const logFault = (error: unknown) => log(asFault(error).message);
  function changed(topic: Topic) {
    voice.broadcast({ type: "changed", topic });
    // Each of these can change what the next prompt starts with, or which models it needs.
    if (topic !== "chats") idleWork.warm();
    if (topic === "models") memory.meanings.lookForModel();
  }

  const settings = await openSettings(DECLARED, database, overrides);
  const privacyLog = createPrivacyLog(database, clock, logFault);
  const outbound = createOutbound(privacyLog.note);
  const engines = makeEngines({
    folder: modelsFolder(env),
    settings,
    outbound,
    onModelsChange: () => changed("models"),
  });

  const { scheduler, whenQuiet } = createSchedulers(clock, logFault);
  // The agent is made of what the features contribute, so it can only be reached through this later.
  const thinker: Thinker = {
    ask: (question, signal) => agent.ask(question, signal),
    overflow: (history, chatId) => agent.overflow(history, chatId),
    whenIdle: scheduler.whenIdle,
  };
  const services = { settings, database, media, clock, outbound, thinker, changed, logFault };
  const memory = await openMemory(services, { embedder: engines.embedder, whenQuiet });
  const { chats } = memory;
  const contributions = [...memory.contributions, ...FEATURES.map((feature) => feature.start(services))];
  const agent: FullAgent = createAgent({
    ...{ settings, clock, scheduler, model: engines.language },
    tools: [...voiceTools(settings), ...contributions.flatMap(({ tools = [] }) => tools)],
    contexts: contributions.flatMap(({ context }) => context ?? []),
    eyes: {
      reader: engines.reader,
      shrink: (picture) =>
        shrinkForModel(picture, {
          maxWidth: settings.current.screenshot_max_width,
          quality: settings.current.screenshot_jpeg_quality,
        }),
    },
  });

  const voiceParts = {
    ...{ agent, clock, chats: chats.log, encode: asRecording },
    ...{ synthesizer: engines.synthesizer, transcriber: engines.transcriber },
    openEar: () => engines.hearing.open(),
    settings: () => settings.current,
    canSpeak: () => settings.current.tts_provider !== "off",
  };
  const greet = () =>
    memory.recaps
      .greet(
        (text) =>
          voice.audible &&
          voice.conversation.stage.announce({ text, kind: "remark", expires_in_seconds: 20 }),
      )
      .catch(logFault);
  memory.games.onArrival(greet);
  const voice: LiveVoice = new LiveVoice({
    ...voiceParts,
    arrived: greet,
    settled: (chatId) => idleWork.afterTurn(chatId),
  });
  const idleWork = createIdleWork({
    engines,
    agent,
    scheduler,
    chats,
    settings,
    conversation: voice.conversation,
  });

  memory.meanings.lookForModel();

  settings.onChange((keys) => {
    voice.settingsChanged(keys);
    changed("settings");
  });

  return {
    ...{
      folder: dataFolder(env),
      env,
      store,
      settings,
      privacyLog,
      engines,
      memory,
      chats,
      agent,
      voice,
      voiceParts,
      idleWork,
      changed,
      log,
    },
    featureRoutes: contributions.flatMap(({ routes = [] }) => routes),
    async close() {
      scheduler.close();
      await voice.close();
      await Promise.all(Object.values(engines).map((engine) => engine.close()));
      await store.close();
    },
  };
}

/** Opens the data folder, whose lock the caller holds, and wires every part together. */
export async function openCompanion(options: CompanionOptions): Promise<Companion> {
  const folder = dataFolder(options.env);
  const overrides = await readOverrides(DECLARED, options.env, folder);
  for (const notice of overrides.notices) options.log(notice);
  const store = await openStore(
    folder,
    MIGRATIONS,
    options.env.TAGALONG_KEYCHAIN === "off" ? undefined : systemKeychain,
  );
  return assemble(options, store, overrides).catch(async (error) => {
    await store.close();
    throw error;
  });
}
