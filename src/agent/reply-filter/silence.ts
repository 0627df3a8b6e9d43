import type { Reading, ReplyStream } from "./reply-stream.ts";

export const STAY_SILENT = "stay_silent";

const MAX_DIRECTION_LENGTH = 120;
/** Verbs must describe and not advise: "**Stay quiet**" and "*Silent Hill*" are answers. */
const SILENCE = [
  /\b(?:(?:stay|remain|keep|sit|fall)(?:s|t?ing)|is|I(?:'ll)? (?:stay|remain|keep)) (?:\w+ )?(?:silent|quiet|out of)\b/i,
  /\b(?:say(?:s|ing) nothing|(?:does not|doesn['’]t|not) (?:respond|reply|answer|speak|interrupt)(?:ing)?$)/i,
  /^(?:(?:stay|remain) silent|silence|silent|no (?:response|reply|answer|comment)\b.*)$/i,
  /^(?:\w+ly )?(?:listen(?:s|ing)|nods|smiles|shrugs|waits|watch(?:es|ing)|observ(?:es|ing))\b/,
  /^(?:Listens|Nods|Smiles|Shrugs|Waits|Watches|Observes)(?:$| \w+ly$)/,
];

/** Takes the rest of the reply if it is only a direction to say nothing, such as `*stays silent*`. */
export function* takeSilence(stream: ReplyStream): Reading<true | undefined> {
  if (!(yield* stream.takeWhile(/[*_([]/, 4))) return undefined;
  const direction = yield* stream.takeWhile(/[^*_)\]\n]/, MAX_DIRECTION_LENGTH);
  const words = direction.trim().replace(/[.…]+$/, "");
  if (!SILENCE.some((pattern) => pattern.test(words))) return undefined;
  yield* stream.takeWhile(/[*_)\].…\s]/, MAX_DIRECTION_LENGTH);
  return (yield* stream.peek()) ? undefined : true;
}
