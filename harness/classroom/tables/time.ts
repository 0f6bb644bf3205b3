// Date libraries guess at what is ambiguous, and a wrong guess here is a wrong zero.
import type { Timing } from "../submission.ts";

export interface Moment {
  /** In milliseconds since 1970. */
  at: number;
  /** The last millisecond of the day, minute or second that was named. A deadline lasts until then. */
  end: number;
  /** Minutes ahead of UTC. Absent where no zone was given, so that this machine's was used. */
  offset?: number;
  /** No time was given, so it is the end of that day. */
  isWholeDay: boolean;
}

export type DayOrder = "day-first" | "month-first";

type Reading<T> = T | { problem: string };
type Day = [year: number, month: number, day: number];
type Clock = [hour: number, minute: number, second: number, millisecond: number];

const TIME_EXAMPLE = "2026-03-14 23:59 or 2026-03-14T23:59-05:00";
const UNKNOWN = { problem: `is not a date and time. Write it like ${TIME_EXAMPLE}` };

const MINUTE = 60_000;
const END_OF_DAY: Clock = [23, 59, 59, 999];
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const CLOCK =
  /(?:,? (?:at )?|(?<=\d)t)(?<hour>\d\d?)(?=:| ?[ap]\.?m)(?::(?<minute>\d\d)(?::(?<second>\d\d)(?<fraction>[.,]\d+)?)?)? ?(?:(?<half>[ap])\.?m\b\.?)? ?(?<zone>.*)$/;
/** In hours ahead of UTC. Some names have several meanings. */
const ZONES = new Map(
  (
    "z 0,utc 0,gmt 0,wet 0,west 1,cet 1,mez 1,cest 2,mesz 2,eet 2,sast 2,eest 3,msk 3,sgt 8,hkt 8,awst 8,jst 9," +
    "kst 9,acst 9.5,aest 10,acdt 10.5,aedt 11,nzst 12,nzdt 13,brt -3,adt -3,edt -4,est -5,cdt -5,mdt -6,mst -7," +
    "pdt -7,pst -8,akdt -8,akst -9,hst -10,cst -6 8,bst 1 6,ist 1 2 5.5,ast -4 3"
  )
    .split(",")
    .map((entry) => entry.split(" "))
    .map(([name, ...hours]) => [name, hours.map(Number)]),
);
/** Spreadsheets count days from here. */
const SERIAL_ZERO = Date.UTC(1899, 11, 30);

/** Reads a time as people and spreadsheets spell it. A problem completes a sentence about the text. */
export function parseTime(typed: string, order?: DayOrder): Reading<Moment> {
  const text = fromSerial(typed.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ")).replace(
    WEEKDAY,
    "",
  );
  const match = CLOCK.exec(text);
  const day = parseDay(text.slice(0, match?.index), order);
  if ("problem" in day) return day;
  const clock = match === null ? END_OF_DAY : parseClock(match.groups);
  if (clock === undefined) return UNKNOWN;
  const [year, month, date] = day;
  const [zone, isWholeDay] = [match?.groups?.zone ?? "", match === null];
  const unit = isWholeDay || match?.groups?.second ? 1000 : MINUTE;
  const moment = (at: number): Moment => ({ at, end: at - (at % unit) + unit - 1, isWholeDay });
  if (zone === "") {
    const at = inLocalZone(new Date(year, month - 1, date, ...clock), isWholeDay);
    return typeof at === "number" ? moment(at) : at;
  }
  const offset = parseZone(zone);
  if (offset === undefined)
    return { problem: "has a zone that is unknown or ambiguous. Write an offset, like -05:00" };
  return { ...moment(Date.UTC(year, month - 1, date, ...clock) - offset * MINUTE), offset };
}

/** The order of a column's dates, where some can be read in only one way and none of them disagree. */
export function dayOrderOf(texts: string[]): DayOrder | undefined {
  const pairs = texts.map((text) =>
    (/(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d/.exec(text.normalize("NFKC")) ?? []).map(Number),
  );
  const [isDayFirst, isMonthFirst] = [1, 2].map((place) => pairs.some((pair) => (pair[place] ?? 0) > 12));
  if (isDayFirst === isMonthFirst) return undefined;
  return isDayFirst ? "day-first" : "month-first";
}

/**
 * A time that a site wrote, with the name of its zone if it gave one. A name with several meanings is this
 * machine's zone if that is one of them. With any other name, the time is rough.
 */
export function timeInNamedZone(time: string, zone = ""): Timing {
  const exact = parseTime(`${time} ${zone}`);
  if ("at" in exact) return { submittedAt: exact.at };
  const local = parseTime(time);
  if ("problem" in local) return {};
  const hoursAhead = -new Date(local.at).getTimezoneOffset() / 60;
  const isOurs = ZONES.get(zone.toLowerCase())?.includes(hoursAhead);
  return { submittedAt: local.at, ...(!isOurs && { isRough: true }) };
}

function fromSerial(text: string): string {
  if (!/^[3-6]\d{4}([.,]\d+)?$/.test(text)) return text;
  const days = Number(text.replace(",", "."));
  const iso = new Date(SERIAL_ZERO + Math.round(days * 86_400) * 1000).toISOString();
  return iso.slice(0, Number.isInteger(days) ? 10 : 19).toLowerCase();
}

function parseDay(text: string, order: DayOrder | undefined): Reading<Day> {
  const parts = text
    .replace(/(?<=\d)(st|nd|rd|th)\b/, "")
    .split(/[-/., 年月日]+/)
    .filter(Boolean);
  const named = parts.findIndex((part) => !/^\d+$/.test(part));
  const month =
    MONTHS.findIndex((name) => (parts[named] ?? "").length >= 3 && name.startsWith(parts[named] ?? "")) + 1;
  const [a = NaN, b = NaN, c = NaN] = parts.map((part, index) => (index === named ? month : Number(part)));
  const year = parts[2]?.length === 2 ? 2000 + c : c;
  if (parts.length !== 3 || named === 2) return UNKNOWN;
  if (parts[0]?.length === 4 && named !== 0) return realDay([a, b, c]);
  if (named === 0) return realDay([year, a, b]);
  if (named === 1) return realDay([year, b, a]);
  if (text.includes("-") && year !== c) return { problem: "is ambiguous. Write the year in full, and first" };
  if (a > 12 || a === b || text.includes(".")) return realDay([year, b, a]);
  if (b > 12) return realDay([year, a, b]);
  if (order !== undefined) return realDay(order === "day-first" ? [year, b, a] : [year, a, b]);
  if (a === 0 || b === 0) return UNKNOWN;
  const either = `${year}-${twoDigits(a)}-${twoDigits(b)} or ${year}-${twoDigits(b)}-${twoDigits(a)}`;
  return { problem: `is ambiguous: the day and the month could be either way round. Write ${either}` };
}

function realDay([year, month, day]: Day): Reading<Day> {
  if (!(year >= 1970 && year <= 9999 && month >= 1)) return UNKNOWN;
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? [year, month, day] : { problem: "is not a date that exists" };
}

function parseClock({
  hour,
  minute = "0",
  second = "0",
  fraction = "0",
  half,
}: Partial<Record<string, string>> = {}): Clock | undefined {
  const [h, m, s] = [Number(hour), Number(minute), Number(second)];
  if (m > 59 || s > 59 || h > (half === undefined ? 24 : 12) || (h === 24 && m + s > 0)) return undefined;
  const hours = half === undefined ? h : (h % 12) + (half === "p" ? 12 : 0);
  return [hours, m, s, Math.floor(Number(fraction.replace(",", ".")) * 1000)];
}

/** Minutes ahead of UTC. */
function parseZone(text: string): number | undefined {
  const [named, otherMeaning] = ZONES.get(text) ?? [];
  if (named !== undefined) return otherMeaning === undefined ? named * 60 : undefined;
  const [, sign, hours, minutes = "0"] =
    /^(?:utc|gmt)? ?([-+−])(0?\d|1[0-4])(?::?([0-5]\d))?$/.exec(text) ?? [];
  return sign === undefined ? undefined : (sign === "+" ? 1 : -1) * (Number(hours) * 60 + Number(minutes));
}

function inLocalZone(date: Date, isWholeDay: boolean): Reading<number> {
  const hourLater = new Date(date.getTime() + 60 * MINUTE);
  if (hourLater.getHours() !== date.getHours()) return date.getTime();
  if (isWholeDay) return hourLater.getTime();
  return { problem: "is ambiguous: it comes twice as the clocks go back. Add an offset, like -05:00" };
}

function twoDigits(number: number): string {
  return String(number).padStart(2, "0");
}

/** Null for a time that no calendar holds, which a student can give a commit. */
export function formatTime(at: number): string | null {
  const date = new Date(at);
  return Number.isNaN(date.getTime()) ? null : date.toISOString().replace(/\.\d+Z$/, "Z");
}

export function localZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone ?? "unknown";
}

/** A name such as `Europe/Berlin`, or an offset such as `+02:00`. */
export function zoneOf({ offset }: Moment): string {
  if (offset === undefined) return localZone();
  const minutes = Math.abs(offset);
  return `${offset < 0 ? "-" : "+"}${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}
