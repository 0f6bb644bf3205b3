// All that grading knows of a language. Each has a folder here, and the rest of the code asks this object.
import { type Dialect, dialectOf } from "../model/language.ts";
import type { Language } from "../model/report.ts";
import type { HintRule } from "./hint-rule.ts";
import { PYTHON } from "./python/index.ts";
import { SCRIPT } from "./script/index.ts";

export interface Names {
  /** What code may use without defining or importing it. */
  builtIns: string[];
  /** Common methods and properties, for telling a misspelt one. */
  members: string[];
  /** What it has for a function or method of the other language, the usual one first. A method starts with a dot. */
  counterparts: Record<string, string[]>;
  /** For a hint: what to write for a word of another language, where that is no counterpart. */
  foreign: Record<string, string>;
  /** The modules that it needs for input and files, where the other language needs none. */
  basicModules: string[];
  /** The constructs of `restrict` that it does not have. */
  lacks: string[];
}

/** How values are written. Items and entries come already written. */
export interface Display extends Record<"true" | "false" | "null" | "undefined", string> {
  number(number: number): string;
  bigint(whole: bigint): string;
  tuple(items: string[]): string;
  set(items: string[]): string;
  /** One whose keys need not be text. */
  map(entries: string[][]): string;
}

export interface Profile extends Names {
  name: string;
  /** What a new file is written in, and the extension that it gets. */
  format: Language;
  extension: string;
  /** What starts a comment, and what ends a statement. */
  comment: string;
  terminator: string;
  display: Display;
  /** What it tells apart: a tuple from a list, `undefined` from `null`, and a whole number from a float. */
  hasTuples: boolean;
  hasUndefined: boolean;
  hasIntegers: boolean;
  /** Whether an empty list counts as false. */
  isEmptyFalse: boolean;
  /** The type of `{}`. */
  recordType: string;
  /** What code did with an error. */
  threw: string;
  /** What a file must do with a name so that it can be graded. */
  offer: string;
  offered: string;
  /** Whether a name at the top of a file stays hidden unless it is exported. */
  needsExport: boolean;
  /** The test that is true only when the file is run, and not when it is imported. */
  mainGuard: string;
  /** What runs a file, and what an interactive session shows before a statement. */
  command: string;
  prompt: string;
  /** What a method calls its object. */
  self: string;
  /** The comparison that takes no text for a number. */
  equals: string;
  /** What holds a value for each key. */
  map: string;
  list: string;
  /** What a function's documentation is called, and the question for one that has none. */
  documentation: { name: string; hint: string };
  /** `errors` explain a problem. `slips` are code that runs, but cannot be what was meant. */
  hints: { errors: HintRule[]; slips: HintRule[] };
}

const PROFILES: Record<Dialect, Profile> = { python: PYTHON, script: SCRIPT };

export function profileOf(language: Language | Dialect): Profile {
  return PROFILES[language === "script" ? language : dialectOf(language)];
}
