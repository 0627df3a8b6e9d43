import { statfs } from "node:fs/promises";
import { findBrowser } from "../adapters/find-browser.ts";
import { captureScreen } from "../adapters/sight/index.ts";
import { countSoundDevices } from "../adapters/sound-devices.ts";
import { asFault, Fault } from "../core/fault.ts";
import type { Check } from "../protocol/common.ts";
import type { Companion } from "./companion.ts";

const LOW_DISK_BYTES = 200 * 2 ** 20;

const ailment = (advice: string) => new Fault("unavailable", "check_failed", advice);

const check = (name: string, probe: () => Promise<string>, optional?: true): Promise<Check> =>
  probe().then(
    (detail) => ({ name, ok: true, detail, optional }),
    (error) => ({ name, ok: false, detail: asFault(error).message, optional }),
  );

/** Each check really loads or reaches the thing. An optional one takes away an ability, and not the conversation. */
export function examine({ folder, store, engines }: Companion): Promise<Check[]> {
  const devices = countSoundDevices();
  const device = (name: string, kind: "microphones" | "speakers") =>
    check(
      name,
      async () => {
        const count = (await devices)[kind];
        if (count === 0) throw ailment(`The system lists no ${kind}. Plug one in, then pick it in Settings.`);
        return `The system lists ${count}. Pick and test one in Settings.`;
      },
      true,
    );

  return Promise.all([
    check("Data", async () => {
      const { bavail, bsize } = await statfs(folder);
      if (bavail * bsize < LOW_DISK_BYTES)
        throw ailment(`The disk that holds ${folder} is nearly full. Free some space.`);
      const row = await store.database.get<{ quick_check: string }>("PRAGMA quick_check(1)");
      if (row?.quick_check !== "ok")
        throw ailment(
          `The data in ${folder} is damaged (${row?.quick_check}). Put back a copy of the folder.`,
        );
      return `Encrypted in ${folder}, with its key in ${store.keyKeptBy === "file" ? "a file there" : "the system keychain"}.`;
    }),
    engines.language.check(),
    check("Speech recognition", async () => {
      await Promise.all([engines.transcriber.warm(), engines.hearing.warm()]);
      return `${(await engines.models.require("transcription")).name} and Silero VAD load.`;
    }),
    engines.synthesizer.check(),
    check(
      "End of turn",
      async () => {
        const model = await engines.models.find("turn");
        if (!model)
          throw ailment(
            'No turn model is installed, so the words alone decide when you have finished. Run "tagalong models download".',
          );
        await engines.hearing.warm();
        return `${model.name} loads.`;
      },
      true,
    ),
    check(
      "Search by meaning",
      async () => {
        if (!(await engines.embedder.load()))
          throw ailment(
            'No search model is in use, so memories are found by their words alone. Run "tagalong models download", with EMBEDDING_MODEL empty.',
          );
        return `${(await engines.models.require("embedding")).name} loads.`;
      },
      true,
    ),
    device("Microphone", "microphones"),
    device("Speakers", "speakers"),
    check(
      "Screen capture",
      async () => {
        await captureScreen();
        return "The screen can be captured.";
      },
      true,
    ),
    check(
      "Window",
      async () => {
        const browser = findBrowser();
        if (!browser)
          throw ailment(
            "Edge, Chrome or Chromium was not found, so the app opens in a tab. Install one, or set TAGALONG_BROWSER.",
          );
        return `Opens in ${browser}.`;
      },
      true,
    ),
  ]);
}
