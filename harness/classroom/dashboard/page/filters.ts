// The sets of students to which the table can be narrowed. An address holds the key of one.

import { OUTCOMES } from "../../results.ts";
import { REVIEW_KINDS } from "../../review/kinds.ts";
import type { Overview, StudentRow } from "../data.ts";
import { changeView } from "./view.ts";

export interface Filter {
  label: string;
  /** By their place in the class. */
  students: number[];
}

export type Filters = Map<string, Filter>;

export function filtersOf({ rows, review, checks, mistakes }: Overview): Filters {
  const filters: Filters = new Map();
  const add = (key: string, label: string, test: (row: StudentRow) => boolean): void => {
    filters.set(key, { label, students: rows.flatMap((row, index) => (test(row) ? [index] : [])) });
  };
  for (const [kind, label] of Object.entries(OUTCOMES)) add(kind, label, ({ outcome }) => outcome === kind);
  add("held", "held", ({ held }) => held.length > 0);
  add("late", "late", ({ lateness }) => lateness === "late");
  add("unknown", "time unknown", ({ lateness }) => lateness === "unknown");
  add("override", "overrides", ({ override }) => override !== undefined);
  for (const [kind, { title: label }] of Object.entries(REVIEW_KINDS)) {
    const students = review.flatMap((item) => (item.kind === kind ? (item.index ?? []) : []));
    filters.set(`review ${kind}`, { label, students: [...new Set(students)] });
  }
  for (const { key, label, students } of checks)
    filters.set(`check ${key}`, { label: `failed: ${label}`, students });
  for (const { key, label, students } of mistakes) filters.set(`mistake ${key}`, { label, students });
  return filters;
}

/** Narrows the table, and goes to it. */
export function select(filter: string): void {
  changeView({ filter, search: "" });
  // The search box would bring up a phone's keyboard.
  document.querySelector<HTMLElement>(".filter")?.focus({ preventScroll: true });
  document.querySelector(".students")?.scrollIntoView();
}
