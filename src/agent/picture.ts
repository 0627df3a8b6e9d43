import type { ModelAbilities, Picture } from "../core/chat-model.ts";
import type { TextReader } from "../core/sight.ts";
import { type Latest, PICTURE_CHARS } from "./prompt-builder.ts";

export interface Eyes {
  reader: TextReader;
  shrink(picture: Picture): Promise<Picture>;
}

export type Viewing = Pick<Latest, "picture" | "pictureText">;

/** A server that has not said whether its model sees may drop the pixels silently, so it gets the text too. */
export async function viewPicture(
  picture: Picture,
  vision: ModelAbilities["vision"],
  eyes: Eyes,
  signal: AbortSignal,
  alreadyRead?: string,
): Promise<Viewing> {
  async function read() {
    const { lines } = await eyes.reader.read(picture, signal);
    return lines
      .map(({ text }) => text)
      .join("\n")
      .slice(0, PICTURE_CHARS)
      .toWellFormed();
  }
  const [shrunk, pictureText] = await Promise.all([
    vision === "no" ? undefined : eyes.shrink(picture),
    vision === "yes" ? undefined : (alreadyRead ?? read()),
  ]);
  return { picture: shrunk, pictureText };
}

const ABOUT_LOOKS =
  /\b(?:(?:what|which) colou?rs?|colou?rs? (?:is|are|of)|looks? like|wearing|how (?:do|does) .{1,40} look|what (?:animal|creature|shape))\b/i;
const ABOUT_EVERYTHING =
  /\b(?:describe|(?:do|can) you see|what(?:'s| is) (?:in|on) (?:this|the|my) (?:picture|image|screen|screenshot))\b/i;

/**
 * What to say when the model cannot see. A small model would guess, so this is not left to it:
 * when `final`, the model is not asked at all.
 */
export function blindness(
  { picture, pictureText }: Viewing,
  words: string,
): { say: string; final: boolean } | undefined {
  if (picture) return undefined;
  const only = "I can't see pictures, I can only read the text in them";
  if (!pictureText?.trim()) return { say: `${only}, and I found none in this one.`, final: true };
  if (ABOUT_LOOKS.test(words)) return { say: `${only}, so I can't tell how anything looks.`, final: true };
  return ABOUT_EVERYTHING.test(words) ? { say: `${only}.`, final: false } : undefined;
}
