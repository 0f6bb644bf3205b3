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
  "2026年 03月 14日(土曜日) 21:05",
])("reads %s", (text) => expect(timeInAnyLanguage(text)).toBe(new Date(2026, 2, 14, 21, 5).getTime()));

test.for(["-", "", "03/04/2026 21:05", "14 Blursday 2026, 21:05"])("does not guess at %j", (text) =>
  expect(timeInAnyLanguage(text)).toBeUndefined(),
);
