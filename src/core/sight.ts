import type { ScreenText } from "../protocol/screen.ts";
import type { Picture } from "./chat-model.ts";

export interface TextReader {
  /** Lines come in reading order: block by block, each from top to bottom. */
  read(picture: Picture, signal?: AbortSignal): Promise<ScreenText>;
}
