import type { Check } from "../checks/check.ts";
import { mistake, requireText } from "../checks/mistake.ts";
import type { Spelling } from "../checks/names.ts";
import {
  ANYTHING,
  CODE,
  either,
  FLAG,
  fields,
  inDialects,
  listOf,
  NUMBER,
  oneOrMore,
  requireShape,
  type Shape,
  TEXT,
  tableOf,
} from "../checks/shape.ts";
import type { Options } from "../model/assignment.ts";
import { CODE_EXTENSION } from "../source/language.ts";

/** What a function that writes a kit's rules is given. */
export interface Handout<O extends Options = Options> {
  options: O;
  /** What the reference returns for these arguments, in the kit's language, or else what it prints. */
  example(name: string, args: readonly unknown[]): Promise<string>;
  /** Whether a config has named another reference, whose answers to this function differ. */
  isChanged(name: string): boolean;
}

/** An assignment as its author writes it. Paths are relative to the module. */
export interface Definition<O extends Options = Options> {
  /** A short name, for reports and folders: letters, digits, `-` and `_`. */
  id: string;
  title: string;
  /** The name of the student's file, without its extension. Of several, the first is the usual one. */
  file: string | string[];
  /** The name of the notebook, without its extension, where Python students are asked for one. */
  notebook?: string;
  /** A correct solution, in any language that is graded. Every expected answer comes from it. */
  reference: string;
  /** In the order of the report. A function is given the `options`, and may throw to refuse them. */
  checks: (Check | Check[])[] | ((options: O) => (Check | Check[])[]);
  /** What a config may vary, each with its default. */
  options?: O;
  /** Values for constants at the top of the reference, through which the `options` reach it. */
  constants?(options: O): Options;
  /** Usual spellings that do not follow a dialect's style, such as `{ getName: { python: "getName" } }`. */
  names?: Record<string, Spelling>;
  /** A tuple is never taken for a list, nor `undefined` for `null`, whatever the reference's language. */
  exactTypes?: boolean;
  /** Grade what is defined even if the file then throws or runs on for long, as a simulation may. */
  toleratesUnfinishedLoad?: boolean;
  /** Python packages that students are expected to import. Only `networkx` can be carried by a kit. */
  packages?: string[];
  /** The instructor's files that every run has beside the student's, in the place of any copies. */
  provided?: string[];
  /** The folder of files that students start from, one for each language. The default is `./starter`. */
  starter?: string;
  /** The folder whose `right` and `wrong` hold submissions for `verify`. The default is `./fixtures`. */
  fixtures?: string;
  /** Further correct solutions, for `verify`. */
  solutions?: string[];
  /** The rules for a kit's README: a Markdown file, or a function. `{name}` becomes that name's usual spelling. */
  rules?: string | ((handout: Handout<O>) => Promise<string>);
  /** Further npm scripts for a kit, by name. */
  scripts?: Record<string, { command: string; about: string }>;
}

const SHAPES: Record<keyof Definition, Shape> = {
  id: TEXT,
  title: TEXT,
  file: oneOrMore(TEXT),
  notebook: TEXT,
  reference: TEXT,
  checks: ANYTHING,
  options: tableOf(either(TEXT, FLAG, NUMBER)),
  constants: CODE,
  names: tableOf(inDialects(TEXT)),
  exactTypes: FLAG,
  toleratesUnfinishedLoad: FLAG,
  packages: listOf(TEXT),
  provided: listOf(TEXT),
  starter: TEXT,
  fixtures: TEXT,
  solutions: listOf(TEXT),
  rules: either(TEXT, CODE),
  scripts: tableOf(fields({ command: TEXT, about: TEXT })),
};

/** Describes an assignment. Make it the default export of `assignment.ts`. */
export function defineAssignment<O extends Options>(definition: Definition<O>): Definition<O> {
  const place = "defineAssignment";
  requireShape(place, definition, fields(SHAPES));
  requireText(place, "id", definition.id, /^[A-Za-z\d][\w-]*$/);
  requireText(place, "title", definition.title);
  requireText(place, "reference", definition.reference);
  const [usual, ...others] = [definition.file].flat();
  for (const stem of [usual, ...others]) {
    requireText(place, "file", stem, /^[^\\/]+$/);
    if (CODE_EXTENSION.test(stem ?? ""))
      throw mistake(place, `write the file "${stem}" without its extension.`);
  }
  for (const name of definition.packages ?? []) requireText(place, "a package", name, /^[A-Za-z][\w.-]*$/);
  if (!Array.isArray(definition.checks) && typeof definition.checks !== "function")
    throw mistake(place, "checks must be a list, or a function that returns one.");
  return definition;
}
