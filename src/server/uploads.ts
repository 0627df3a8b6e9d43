import { decodeRecording } from "../adapters/audio/index.ts";
import { openPicture } from "../adapters/sight/index.ts";
import type { Picture } from "../core/chat-model.ts";
import { Fault } from "../core/fault.ts";

/** From a file, a data URL or bare base64. */
export async function pictureFrom(source: File | string): Promise<Picture> {
  if (typeof source !== "string") return openPicture(await source.bytes(), source.name || "The picture");
  return openPicture(Buffer.from(source.replace(/^data:[^,]*,/, ""), "base64"), "The picture");
}

export const recordingName = (file: File): string => file.name || "the recording";

export const samplesFrom = async (file: File): Promise<Float32Array> =>
  decodeRecording(await file.bytes(), recordingName(file));

/** Words that the agent can work with, whatever was left blank. */
export function wordsFor(text: string | undefined, picture: Picture | undefined): string {
  const words = text?.trim().toWellFormed() || (picture && "What does this say?");
  if (!words)
    throw new Fault(
      "input",
      "empty_message",
      "The message is empty. Type or say something, or attach a picture.",
    );
  return words;
}
