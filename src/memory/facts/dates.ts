const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const NUMBERS = new Map([
  ..."one two three four five six seven eight nine ten eleven twelve"
    .split(" ")
    .map((word, index) => [word, index + 1] as const),
  ...Object.entries({
    a: 1,
    an: 1,
    "a couple of": 2,
    fifteen: 15,
    twenty: 20,
    thirty: 30,
    forty: 40,
    "forty five": 45,
    fifty: 50,
    sixty: 60,
    ninety: 90,
    "half an": 0.5,
    "half a": 0.5,
  }),
]);

/** A count in digits or in the few words that people use for spans of time. */
export const numberIn = (text: string): number | undefined =>
  /^\d+(?:\.\d+)?$/.test(text) ? Number(text) : NUMBERS.get(text.toLowerCase().replace("-", " "));

const pad = (value: number) => String(value).padStart(2, "0");
/** 2026-03-14, in local time. */
export const localDate = (date: Date): string =>
  `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;

const COUNT = `\\d{1,3}|${[...NUMBERS.keys()].filter((word) => !word.startsWith("half")).join("|")}`;
const UNIT = "day|week|fortnight|month|year";
const DAYS_IN = new Map(Object.entries({ day: 1, week: 7, fortnight: 14 }));
const PART = "morning|afternoon|evening|night";
const RELATIVE = new RegExp(
  `(?<lead>\\b(?:on|by|until|till|since|from|for|before|after|of) )?\\b(?:${[
    `(?<named>the day after tomorrow|the day before yesterday|today|tomorrow|yesterday)(?: (?<part>${PART}))?`,
    "(?<tonight>tonight|this (?:morning|afternoon|evening))|(?<lastNight>last night)",
    `in (?<ahead>${COUNT}) (?<unit>${UNIT})s?|(?<ago>${COUNT}) (?<unit>${UNIT})s? ago`,
    `(?<!the )(?<step>next|last|this) (?<unit>week|month|year|weekend|${WEEKDAYS.join("|")})`,
    `(?<!the )(?<step>next|last) (?<unit>${MONTHS.join("|")})`,
    `(?<=\\b(?:on|is|was|by|until|till) )(?<unit>${WEEKDAYS.join("|")})`,
  ].join("|")})(?:(?<is>['’]s(?= (?:my|our|the|an?) ))|\\b(?!['’]s))`,
  "gi",
);
const NAMED_DAYS = new Map(
  Object.entries({
    "the day before yesterday": -2,
    yesterday: -1,
    today: 0,
    tomorrow: 1,
    "the day after tomorrow": 2,
  }),
);
const PAST =
  /\b(?:was|were|did|had|went|got|beat|won|lost|met|found|bought|sold|took|saw|made|left|\w{2,}[^e\W]ed)\b/i;
const FUTURE = /\b(?:will|'ll|going to|plans?|is|are|am|have|has|starts?)\b/i;
const HABIT = /\b(?:every|each|always|usually|often|never|favou?rite|(?:night|day|off) is)\b/i;

type Groups = Record<string, string | undefined>;

/** The preposition and the date that the words stand for; undefined when they are no date after all. */
function resolve(groups: Groups, now: Date, sentence: string): [string, string] | undefined {
  const { named, part, tonight, lastNight, ahead, ago } = groups;
  const [step, unit = ""] = [groups.step?.toLowerCase(), groups.unit?.toLowerCase()];
  const day = (offset: number) =>
    localDate(new Date(now.getFullYear(), now.getMonth(), now.getDate() + offset));
  const during = (time: string | undefined, offset: number): [string, string] => [
    "on",
    time ? `the ${time.toLowerCase()} of ${day(offset)}` : day(offset),
  ];
  if (named) return during(part, NAMED_DAYS.get(named.toLowerCase()) ?? 0);
  if (tonight || lastNight) return during(tonight?.split(" ")[1] ?? "night", lastNight ? -1 : 0);

  const past = PAST.test(sentence) && !FUTURE.test(sentence);
  // "I beat it in two days" is how long it took.
  if (ahead && (past || /\b(?:can|could)\b/i.test(sentence))) return undefined;
  const count = step
    ? ({ next: 1, last: -1 }[step] ?? 0)
    : (numberIn(ahead ?? ago ?? "") ?? 0) * (ago ? -1 : 1);
  if (unit === "year") return ["in", String(now.getFullYear() + count)];
  if (unit === "month")
    return ["in", localDate(new Date(now.getFullYear(), now.getMonth() + count)).slice(0, 7)];
  if (MONTHS.includes(unit)) {
    const months = (count * (MONTHS.indexOf(unit) - now.getMonth()) + 12) % 12 || 12;
    return ["in", localDate(new Date(now.getFullYear(), now.getMonth() + count * months)).slice(0, 7)];
  }
  const monday = -((now.getDay() + 6) % 7);
  if (unit === "weekend") return ["on", `the weekend of ${day(monday + 5 + 7 * count)}`];
  if (unit === "week" && step) return ["in", `the week of ${day(monday + 7 * count)}`];
  const days = DAYS_IN.get(unit);
  if (days) return ["on", day(count * days)];
  if (!step && HABIT.test(sentence)) return undefined;
  const until = (WEEKDAYS.indexOf(unit) - now.getDay() + 7) % 7;
  return [
    "on",
    day(step === "last" || (step !== "next" && past) ? until - 7 : until || (step === "next" ? 7 : 0)),
  ];
}

/** Writes "tomorrow" and its kind as dates, since the fact will be read on another day. */
export function withDates(text: string, now: Date): string {
  return text.replace(RELATIVE, (words: string, ...rest) => {
    const groups: Groups = rest.at(-1);
    const at: number = rest.at(-3);
    // A capital in mid-sentence marks a title, such as "Edge of Tomorrow".
    const title =
      (at > 0 || groups.lead) &&
      /^\p{Lu}/u.test(words.slice(groups.lead?.length)) &&
      !WEEKDAYS.includes(groups.unit?.toLowerCase() ?? "");
    const [preposition, date] = (!title && resolve(groups, now, text)) || [];
    if (!preposition) return words;
    const dated = `${groups.lead ?? (/\bon $/i.test(text.slice(0, at)) ? "" : `${preposition} `)}${date}${groups.is ? " is" : ""}`;
    return at === 0 && /^\p{Lu}/u.test(words) ? dated.replace(/^./, (first) => first.toUpperCase()) : dated;
  });
}
