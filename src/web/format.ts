export const formatMs = (ms: number): string =>
  ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

export function formatClock(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Today's moments need no date. Imported chats may hold any text as a time, which is left out. */
export function formatMoment(moment: string | number): string {
  const date = new Date(moment);
  if (Number.isNaN(date.getTime())) return "";
  return (date.toDateString() === new Date().toDateString() ? TIME : DATE_AND_TIME).format(date);
}

export const formatTime = (moment: string): string => TIME.format(new Date(moment));

/** A moment's local date, as the journal writes it: 2026-03-14. */
export function dateOf(moment: string | number): string {
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const DATES = {
  long: { day: { dateStyle: "full" }, month: { month: "long", year: "numeric" } },
  short: { day: { month: "short", day: "numeric" }, month: { month: "short", year: "numeric" } },
} as const;

/** For 2026-03-14, or for the month 2026-03. */
export const formatDate = (date: string, length: keyof typeof DATES = "long"): string =>
  new Date(`${date}T12:00`).toLocaleDateString(undefined, DATES[length][date.length > 7 ? "day" : "month"]);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
