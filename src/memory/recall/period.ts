import { numberIn } from "../facts/dates.ts";

/** Epoch milliseconds; `to` is the first moment after it. */
export interface Period {
  from: number;
  to: number;
}

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const MONTH = `(?<month>${MONTHS.join("|")}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\\.?)`;
const DAY = "(?<day>3[01]|[12]\\d|0?[1-9])(?:st|nd|rd|th)?";
const YEAR = "(?<year>(?:19|20)\\d\\d)";
const UNIT = "(?<unit>day|week|month|year)";

type Groups = Record<string, string | undefined>;
type Reader = (groups: Groups, now: Date) => Period | undefined;

const span = (from: Date, to: Date): Period => ({ from: from.getTime(), to: to.getTime() });
const days = (now: Date, offset: number, count = 1) =>
  span(
    new Date(now.getFullYear(), now.getMonth(), now.getDate() + offset),
    new Date(now.getFullYear(), now.getMonth(), now.getDate() + offset + count),
  );
const months = (year: number, month: number, count = 1) =>
  span(new Date(year, month), new Date(year, month + count));
const monday = (now: Date) => -((now.getDay() + 6) % 7);

/** The calendar's day, week, month or year, that many before the present one. */
function unitsAgo(unit: string | undefined, count: number, now: Date): Period {
  if (unit === "day") return days(now, -count);
  if (unit === "week") return days(now, monday(now) - 7 * count, 7);
  return unit === "month"
    ? months(now.getFullYear(), now.getMonth() - count)
    : months(now.getFullYear() - count, 0, 12);
}

/** With no year, the latest such date that has begun. */
const calendar: Reader = ({ year, month = "", day }, now) => {
  const index =
    Number(month) - 1 >= 0
      ? Number(month) - 1
      : MONTHS.findIndex((name) => name.startsWith(month.slice(0, 3)));
  const inYear = (number: number) =>
    day ? days(new Date(number, index, Number(day)), 0) : months(number, index);
  if (year) return inYear(Number(year));
  const thisYear = inYear(now.getFullYear());
  return thisYear.from <= now.getTime() ? thisYear : inYear(now.getFullYear() - 1);
};

const NAMED_DAYS: Record<string, number> = { 今天: 0, 今日: 0, 昨天: 1, 昨日: 1, 前天: 2, 一昨日: 2 };

/** The most exact first. A bare "May" or "2077" is more often a word or a title, so those need a preposition. */
const READERS: [pattern: string, read: Reader][] = [
  [`${YEAR}[-/年](?<month>1[0-2]|0?[1-9])(?!\\d)(?:[-/月]${DAY}日?|月)?`, calendar],
  [`${DAY} (?:of )?${MONTH}(?:,? ?${YEAR})?`, calendar],
  [`${MONTH} (?:the )?${DAY}(?:(?:, ?| )${YEAR})?`, calendar],
  [`${MONTH},? (?:of )?${YEAR}`, calendar],
  [`(?:in|during|last|this|of|early|late|mid)[ -]${MONTH}`, calendar],
  [`(?:in|during|of) ${YEAR}`, ({ year }) => months(Number(year), 0, 12)],
  ["the day before yesterday", (_, now) => days(now, -2)],
  ["yesterday", (_, now) => days(now, -1)],
  ["last night", (_, now) => ({ from: days(now, -1).from, to: days(now, 0).from + 6 * 3_600_000 })],
  ["today|tonight|this (?:morning|afternoon|evening)", (_, now) => days(now, 0)],
  ["the other day", (_, now) => days(now, -7, 7)],
  [
    `(?<count>a couple of|\\w+) ${UNIT}s? ago`,
    ({ count = "", unit }, now) => {
      const number = numberIn(count);
      if (number !== undefined) return number < 1_000 ? unitsAgo(unit, number, now) : undefined;
      return count === "few"
        ? { from: unitsAgo(unit, 6, now).from, to: unitsAgo(unit, 2, now).to }
        : undefined;
    },
  ],
  ["(?:last|this|at the|over the) weekend", (_, now) => days(now, -((now.getDay() + 1) % 7), 2)],
  [
    `(?<!the )(?<step>last|this) ${UNIT}`,
    ({ step, unit }, now) => unitsAgo(unit, Number(step === "last"), now),
  ],
  [
    `(?:last|on|this) (?<weekday>${WEEKDAYS.join("|")})`,
    ({ weekday = "" }, now) => days(now, -((now.getDay() - WEEKDAYS.indexOf(weekday) + 7) % 7 || 7)),
  ],
  [
    `(?<named>${Object.keys(NAMED_DAYS).join("|")})`,
    ({ named = "" }, now) => days(now, -(NAMED_DAYS[named] ?? 0)),
  ],
  ["上周|先週", (_, now) => unitsAgo("week", 1, now)],
  ["上个月|先月", (_, now) => unitsAgo("month", 1, now)],
];
const PATTERNS = READERS.map(
  ([pattern, read]) => [new RegExp(`(?<![a-z\\d])(?:${pattern})(?![a-z\\d])`), read] as const,
);

/** Not "may", which is nearly always the verb. */
export const isCalendarName = (term: string): boolean =>
  term !== "may" && (MONTHS.includes(term) || WEEKDAYS.includes(term));

/** The past stretch of local time that a query names, and the query without those words. */
export function periodIn(query: string, now: Date): { period?: Period; rest: string } {
  const text = query.toLowerCase().replace(/\s+/g, " ");
  for (const [pattern, read] of PATTERNS) {
    const found = pattern.exec(text);
    const period = found && read(found.groups ?? {}, now);
    if (period) return { period, rest: text.replace(pattern, " ") };
  }
  return { rest: text };
}
