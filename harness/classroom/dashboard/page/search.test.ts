import { expect, test } from "vitest";
import { search, searchable } from "./search.ts";

const ROW = { ids: [], alias: "", group: "", outcome: "passed", lateness: "no", reason: "", held: [] };
const CLASS = [
  { student: "1", name: "Łukasz Larch", ids: ["llarch7", "l.larch@example.edu"] },
  { student: "12", name: "Søren Spruce", lateness: "late", ids: ["al.larch@example.edu"] },
  { student: "120", name: "Oak O’Brien", held: ["partner"] },
  { student: "4", name: "Lateef Lime", outcome: "failed", reason: 'Failed "isOver". Ed will see.' },
  { student: "5", name: "Ed Müller-Elm", group: "Pair 9" },
  { student: "6", name: "firfay" },
];

test.for([
  ["lukasz", "1"],
  ["ŁUKASZ", "1"],
  ["soren", "12"],
  ["soeren", "12"],
  ["obrien", "120"],
  ["O'Brien, Oak", "120"],
  ["o brien", "120"],
  ["muller", "5"],
  ["mueller elm", "5"],
  ["mullerelm", "5"],
  ["late", "12 4"],
  ["held", "120"],
  ["Ed", "5"],
  ["isOver", "4"],
  ["Over", ""],
  ["12", "12"],
  ["LLarch7", "1"],
  ["l.larch@example.edu", "1"],
  ["Łukasz <L.Larch@example.edu>", "1"],
  ["@example", "1 12"],
  ["pair 9", "5"],
  ["Fir, Fay", "6"],
  [" ", "1 12 120 4 5 6"],
])("%j finds %j", ([query = "", found]) => {
  const students = search(CLASS, query, (row) => searchable({ ...ROW, ...row })).map(
    ({ student }) => student,
  );
  expect(students.join(" ")).toBe(found);
});
