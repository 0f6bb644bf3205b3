// The words in which the judge speaks to a student of each language.
import { type Dialect, dialectOf } from "../model/language.ts";
import type { Language } from "../model/report.ts";
import type { Names } from "./language.ts";
import { PYTHON_NAMES } from "./python/names.ts";
import { SCRIPT_NAMES } from "./script/names.ts";

export interface Terms extends Names {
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
  /** What holds a value for each key. */
  map: string;
  list: string;
  /** What a function's documentation is called, and the question for one that has none. */
  documentation: { name: string; hint: string };
}

const TERMS: Record<Dialect, Terms> = {
  script: {
    threw: "threw",
    offer: "export",
    offered: "exported",
    needsExport: true,
    mainGuard: "if (process.argv[1] === import.meta.filename)",
    command: "node",
    prompt: ">",
    map: "a Map or object",
    list: "an array",
    documentation: {
      name: "documentation comment",
      hint: "Is there a /** ... */ comment directly above it that says what it does?",
    },
    ...SCRIPT_NAMES,
  },
  python: {
    threw: "raised",
    offer: "define",
    offered: "defined",
    needsExport: false,
    mainGuard: 'if __name__ == "__main__":',
    command: "python",
    prompt: ">>>",
    map: "a dict",
    list: "a list",
    documentation: {
      name: "docstring",
      hint: "Is the first thing under its def line a string that says what it does? A # comment does not count, nor does a string above that line.",
    },
    ...PYTHON_NAMES,
  },
};

export function termsOf(language: Language): Terms {
  return TERMS[dialectOf(language)];
}
