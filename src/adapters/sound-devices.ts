import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";

interface Listing {
  read(): Promise<string>;
  microphone: RegExp;
  speaker: RegExp;
}

const output = async (program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { timeout: 15_000, windowsHide: true })).stdout;

const LISTINGS: Partial<Record<NodeJS.Platform, Listing>> = {
  linux: { read: () => readFile("/proc/asound/pcm", "utf8"), microphone: /capture/g, speaker: /playback/g },
  darwin: {
    read: () => output("system_profiler", "SPAudioDataType"),
    microphone: /Input Channels/g,
    speaker: /Output Channels/g,
  },
  win32: {
    read: () =>
      output(
        "powershell",
        "-NoProfile",
        "-Command",
        "(Get-PnpDevice -Class AudioEndpoint -Status OK).InstanceId",
      ),
    microphone: /\{0\.0\.1\./g,
    speaker: /\{0\.0\.0\./g,
  },
};

/** What the operating system lists; none where it has no sound system. The window does the actual listening. */
export async function countSoundDevices(): Promise<{ microphones: number; speakers: number }> {
  const listing = LISTINGS[process.platform];
  const text = (await listing?.read().catch(() => "")) ?? "";
  const count = (pattern?: RegExp) => (pattern && text.match(pattern)?.length) ?? 0;
  return { microphones: count(listing?.microphone), speakers: count(listing?.speaker) };
}
