const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

/** A number from 0 to 100 as a recogniser writes it, in digits or in lower-case words. */
export function spokenNumber(words: string): number | undefined {
  if (/^\d{1,3}$/.test(words)) return Number(words);
  if (/^(?:(?:a |one )?hundred|max|maximum|full)$/.test(words)) return 100;
  if (words === "half") return 50;
  if (SMALL.includes(words)) return SMALL.indexOf(words);
  const [tens = "", ones = "zero", ...rest] = words.split(" ");
  const [ten, one] = [TENS.indexOf(tens), SMALL.indexOf(ones)];
  return ten >= 0 && one >= 0 && one < 10 && rest.length === 0 ? (ten + 2) * 10 + one : undefined;
}
