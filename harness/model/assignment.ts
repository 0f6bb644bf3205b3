import type { Hint } from "./hint.ts";
import { type Dialect, dialectOf } from "./language.ts";
import type { Language } from "./report.ts";

/** A name that a submission must export. */
export interface Wanted {
  name: string;
  kind: "function" | "data";
  /** Accepted spellings, the usual one first. */
  spellings: Record<Dialect, string[]>;
  /** Which of the assignment's `otherFiles` has it. Absent for the entry. */
  file?: string;
}

/** The ways in which an assignment can be varied, each with its value. */
export type Options = Record<string, string | number | boolean>;

/** An author's test of a result, which is given the call's arguments too. As a method, it lets the author narrow their types. */
export type Accept = { test(result: unknown, ...args: unknown[]): boolean }["test"];

/** How a file is started, where it is not simply imported. */
export interface Start {
  /** No check needs it as a module. */
  skipsImport?: boolean;
  /** It is also run as a program, so importing it may run that too. This is then typed. */
  programInput?: string[];
}

/** What grading knows of an assignment beside its Plan. It holds no solution, so it ships in student kits. */
export interface Assignment {
  id: string;
  title: string;
  /** Entry file names without their extension, the usual one first. */
  stems: string[];
  /** The notebook's name without its extension, where students are asked for one. */
  notebook?: string;
  exports: Wanted[];
  /** Grade the exports that exist when loading throws or runs out of time. */
  toleratesUnfinishedLoad: boolean;
  start?: Start;
  /** Further files that students write, by their stems. */
  otherFiles?: Record<string, Start>;
  /** The instructor's files that lie beside the entry in every run: the bytes of each in base64, by its path. */
  provided?: Record<string, string>;
  /** Files of nimgrade's own that its checks need, and that other assignments are spared: the text of each, by its name. */
  carried?: Record<string, string>;
  /** Python packages that students are expected to import. Copies that are handed out carry them. */
  packages: string[];
  /** Suites that an instructor may turn into advice. */
  suites: string[];
  options: Options;
  /** The text of each file that students start from, by its name. */
  starters: Record<string, string>;
  /** By check id. The first that applies is shown. */
  hints: Record<string, Hint[]>;
  /** By check id. Like hints they are code, so a sealed assignment has them in its module. */
  accepts?: Record<string, Accept>;
}

export function spellingsOf(wanted: Wanted, language: Language): string[] {
  return wanted.spellings[dialectOf(language)];
}

/** A file's name without its extension. */
export function stemOf(name: string): string {
  return name.replace(/\.\w+$/, "");
}
