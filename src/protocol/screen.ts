import { z } from "zod";

export const TextLine = z.object({
  text: z.string(),
  /** Left, top, width and height, in pixels of the picture. */
  box: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  confidence: z.number(),
});
export type TextLine = z.infer<typeof TextLine>;

export const ScreenText = z.object({ lines: z.array(TextLine), cpu_ms: z.number() });
export type ScreenText = z.infer<typeof ScreenText>;
