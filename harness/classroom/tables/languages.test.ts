import { expect, test } from "vitest";
import { timeInAnyLanguage } from "./languages.ts";

test.for([
  "Saturday, 14 March 2026, 9:05 PM",
  "Samstag, 14. März 2026, 21:05",
  "samedi 14 mars 2026, 21:05",
  "sábado, 14 de marzo de 2026, 21:05",
  "sobota, 14 marca 2026, 21:05",
  "суббота, 14 марта 2026, 21:05",
  "lauantai 14. maaliskuuta 2026, 21.05",
  "السبت، 14 مارس 2026، 9:05 م",
  "السبت، ١٤ مارس ٢٠٢٦، ٩:٠٥ مساءً",
  "Samstag, 14. März 2026, 21:05 Uhr",
  "dissabte, 14 de març 2026, 21:05",
  "Mar 14, 2026 9:05 PM",
  "2026년 3월 14일, 토요일, 오후 9:05",
  "2026年 03月 14日(土曜日) 21:05",
])("reads %s", (text) =>
  expect(timeInAnyLanguage(text)).toEqual({ submittedAt: new Date(2026, 2, 14, 21, 5).getTime() }),
);

test.for(["-", "", "03/04/2026 21:05", "14 Blursday 2026, 21:05"])("does not guess at %j", (text) =>
  expect(timeInAnyLanguage(text)).toEqual({}),
);

test("the Arabic morning starts at 12", () => {
  expect(timeInAnyLanguage("الثلاثاء، 2 ديسمبر 2025، 12:05 ص")).toEqual({
    submittedAt: new Date(2025, 11, 2, 0, 5).getTime(),
  });
});

test("an unknown word makes a time rough", () => {
  expect(timeInAnyLanguage("14 March 2026, 9:05 blorp")).toMatchObject({ isRough: true });
});
