import { afterEach, expect, test, vi } from "vitest";
import { formatTime, parseTime } from "./time.ts";

afterEach(() => void vi.unstubAllEnvs());

function read(text: string) {
  vi.stubEnv("TZ", "America/New_York");
  const moment = parseTime(text);
  return "problem" in moment ? moment.problem : formatTime(moment.at);
}

test.for([
  "2026-03-14 23:59",
  "2026-03-14T23:59:00",
  "2026/3/14 23:59",
  "3/14/2026 11:59 PM",
  "3/14/26 11:59:00\u202fpm",
  "14/03/2026 23:59",
  "14.03.2026, 23:59",
  "14-Mar-26 23:59",
  "Saturday, 14 March 2026, 11:59 PM",
  "Mar. 14th, 2026 at 11:59 p.m.",
  "46095.9993055556",
  "46095,9993055556",
  "2026-03-15T03:59Z",
  "2026-03-15 03:59:00.000000000 Z",
  "2026-03-15T09:29:00+05:30",
  "2026-03-14 20:59:00 -0700",
  "2026-03-15 4:59 GMT+1",
  "2026-03-14 8:59pm PDT",
])("reads %s", (text) => expect(read(text)).toBe("2026-03-15T03:59:00Z"));

test.for(["2026-03-14", "March 14, 2026", "46095"])("%s lasts until the day ends", (text) => {
  expect(read(text)).toBe("2026-03-15T03:59:59Z");
  expect(parseTime(text)).toMatchObject({ isWholeDay: true });
});

test("tells noon from midnight", () => {
  expect(read("2026-01-10 12:00 AM UTC")).toBe("2026-01-10T00:00:00Z");
  expect(read("2026-01-10 12pm UTC")).toBe("2026-01-10T12:00:00Z");
  expect(read("2026-01-10 24:00 UTC")).toBe("2026-01-11T00:00:00Z");
});

test.for([
  ["03/04/2026 23:59", "2026-03-04 or 2026-04-03"],
  ["26-03-14", "ambiguous"],
  ["2026-11-01 01:30", "comes twice"],
  ["2026-03-14 23:59 CST", "zone"],
  ["2026-02-30", "not a date that exists"],
  ["2026-03-14 25:00", "not a date and time"],
  ["March 14", "not a date and time"],
  ["next week sometime", "not a date and time"],
  ["", "not a date and time"],
] as const)("does not guess at %s", ([text, problem]) => expect(read(text)).toContain(problem));

test.for([
  ["2026-03-14 23:59Z", "23:59:59.999"],
  ["2026-03-14 5pm UTC", "17:00:59.999"],
  ["2026-03-14 23:59:00Z", "23:59:00.999"],
])("%s lasts until %s", ([text, end]) => expect(parseTime(text).end).toBe(Date.parse(`2026-03-14T${end}Z`)));
