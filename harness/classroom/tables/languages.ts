// Course sites write times in their user's language. This machine's own calendar data knows the words in them.
import type { Timing } from "../submission.ts";
import { type DayOrder, parseTime } from "./time.ts";

const LANGUAGES =
  "en de fr es pt it nl ca gl eu da sv nb fi is et lv lt pl cs sk sl hr sr hu ro bg ru uk el tr he ar hi id ms vi ja zh zh-TW ko";
const AFTERNOON = /(?<!\p{L})(p\.? ?m|م|مساء[\p{L}\p{M}]?)(?!\p{L})|下午|午後|오후/u;
const MORNING = /(?<!\p{L})(a\.? ?m|ص|صباح[\p{L}\p{M}]{0,2})(?!\p{L})|上午|午前|오전/u;
const CLOCK = /(?<![\d.])(\d\d?)(?::| ?h ?|\.(?=\d\d\s*$))(\d\d)(:\d\d)?/;

/** The months that each word can name. A weekday, or a word such as "de", names none. */
let vocabulary: Map<string, Set<number>> | undefined;

/** A date and a time of day in this machine's zone. An unknown word may shift the hour, so it makes the time rough. */
export function timeInAnyLanguage(typed: string, order?: DayOrder): Timing {
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
  const clock = CLOCK.exec(text);
  if (clock === null) return {};
  const plain = parseTime(text, order);
  if ("at" in plain) return { submittedAt: plain.at };
  const date = text.replace(clock[0], " ");
  const meanings = wordsOf(date.replace(AFTERNOON, " ").replace(MORNING, " ")).map(monthsNamed);
  const months = new Set(meanings.flatMap((it) => [...(it ?? [])]));
  const numbers: string[] = date.match(/\d+/g) ?? [];
  const year = numbers.find((number) => number.length === 4);
  const small = numbers.filter((number) => number.length < 3);
  // Where the month is a number, only an order that starts with the year leaves no doubt.
  const [month, day] =
    small.length === 1 && months.size === 1 ? [...months, ...small] : numbers[0] === year ? small : [];
  const half = AFTERNOON.test(date) ? "pm" : MORNING.test(date) ? "am" : "";
  const hour = `${clock[1]}:${clock[2]}${clock[3] ?? ""} ${Number(clock[1]) <= 12 ? half : ""}`;
  const moment = parseTime(`${year}-${month}-${day} ${hour}`);
  if ("problem" in moment) return {};
  return { submittedAt: moment.at, ...(meanings.includes(undefined) && { isRough: true }) };
}

function monthsNamed(word: string): Set<number> | undefined {
  vocabulary ??= calendarWords();
  return vocabulary.get(word);
}

function calendarWords(): Map<string, Set<number>> {
  const words = new Map<string, Set<number>>([["uhr", new Set()]]);
  const forms: Intl.DateTimeFormatOptions[] = [
    { month: "long" },
    { month: "short" },
    { dateStyle: "full", timeStyle: "short", hourCycle: "h23" },
  ];
  // The first of each month of a leap year falls on every day of the week.
  const days = Array.from({ length: 12 }, (_, index) => new Date(2000, index, 1));
  for (const language of LANGUAGES.split(" ")) {
    for (const form of forms) {
      const format = new Intl.DateTimeFormat(language, { ...form, calendar: "gregory" });
      for (const day of days) {
        for (const { type, value } of format.formatToParts(day)) {
          // A word of two letters, such as the "de" of "de març", names no month.
          for (const word of wordsOf(value)) {
            const months = words.get(word) ?? new Set();
            words.set(word, type === "month" && word.length > 2 ? months.add(day.getMonth() + 1) : months);
          }
        }
      }
    }
  }
  return words;
}

function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKC").toLowerCase();
  return plain.match(/[\p{L}\p{M}]+/gu) ?? [];
}
