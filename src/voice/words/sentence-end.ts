const FENCE = /```|~~~|<\/?(?:pre|code)\b/g;
const PAIRED_MARKS = [/\*\*/g, /\*/g, /`/g, /_/g, /[()]/g, /[[\]]/g, /[<>]/g];
/** A whole word before the mark, so that "3." and "https://example." are left to go on. */
const LAST_WORD = /(?:^|\s)(?!www\.)[\p{L}'’*"“-]*\p{L}\**[.!?]+["”*]*$|[。！？]$/u;

const isOpen = (text: string, mark: RegExp) => (text.match(mark)?.length ?? 0) % 2 === 1;

/** Whether a reply so far stops at the end of a sentence of prose, outside any code or markup. */
export function endsInSentence(text: string): boolean {
  const line = text.trimEnd().split("\n").at(-1) ?? "";
  return LAST_WORD.test(line) && !isOpen(text, FENCE) && !PAIRED_MARKS.some((mark) => isOpen(line, mark));
}
