// Course sites write times in their user's language. This machine's own calendar data knows the months' names.
import { parseTime } from "./time.ts";

const LANGUAGES =
  "en de fr es pt it nl ca gl eu da sv nb fi is et lv lt pl cs sk sl hr sr hu ro bg ru uk el tr he ar hi id ms vi";
const AFTERNOON = /(?<!\p{L})p\.? ?m\b|下午|午後|오후|مساء/u;
const MORNING = /(?<!\p{L})a\.? ?m\b|上午|午前|오전|صباح/u;

let monthsByName: Map<string, Set<number>> | undefined;

/** A date and a time of day in this machine's zone. Undefined for anything that is not certain. */
export function timeInAnyLanguage(typed: string): number | undefined {
  const text = typed.normalize("NFKC").toLowerCase();
  const clock = /(?<![\d.])(\d\d?)(?::| ?h ?|\.(?=\d\d\s*$))(\d\d)(:\d\d)?/.exec(text);
  if (clock === null) return undefined;
  const plain = parseTime(text);
  if ("at" in plain) return plain.at;
  const date = text.replace(clock[0], " ");
  const numbers: string[] = date.match(/\d+/g) ?? [];
  const year = numbers.find((number) => number.length === 4);
  const small = numbers.filter((number) => number.length < 3);
  // Where the month is a number, only an order that starts with the year leaves no doubt.
  const [month, day] = small.length === 1 ? [monthIn(date), small[0]] : numbers[0] === year ? small : [];
  const half = AFTERNOON.test(date) ? "pm" : MORNING.test(date) && Number(clock[1]) <= 12 ? "am" : "";
  const moment = parseTime(`${year}-${month}-${day} ${clock[1]}:${clock[2]}${clock[3] ?? ""} ${half}`);
  return "at" in moment ? moment.at : undefined;
}

function monthIn(text: string): number | undefined {
  monthsByName ??= monthNames();
  const [month, ...others] = new Set(wordsOf(text).flatMap((word) => [...(monthsByName?.get(word) ?? [])]));
  return others.length === 0 ? month : undefined;
}

function monthNames(): Map<string, Set<number>> {
  const names = new Map<string, Set<number>>();
  const forms: Intl.DateTimeFormatOptions[] = [
    { month: "long" },
    { month: "long", day: "numeric" },
    { month: "short" },
  ];
  for (const language of LANGUAGES.split(" ")) {
    for (const form of forms) {
      const format = new Intl.DateTimeFormat(language, { ...form, calendar: "gregory" });
      const months = Array.from({ length: 12 }, (_, index) =>
        wordsOf(format.format(new Date(2000, index, 15))),
      );
      for (const [index, words] of months.entries()) {
        // A word that comes with every month, such as "de", names none.
        const own = words.filter((word) => word.length > 2 && !months[(index + 1) % 12]?.includes(word));
        for (const word of own) names.set(word, (names.get(word) ?? new Set()).add(index + 1));
      }
    }
  }
  return names;
}

function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu) ?? []
  );
}
