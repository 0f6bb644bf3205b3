// The words in which the judge speaks to a student of each language.
import { type Dialect, dialectOf } from "../../model/language.ts";
import type { Language } from "../../model/report.ts";

export interface Terms {
  /** What code did with an error. */
  threw: string;
  /** What a file must do with a name so that it can be graded. */
  offer: string;
  /** Whether a name at the top of a file stays hidden unless it is exported. */
  needsExport: boolean;
  /** The test that is true only when the file is run, and not when it is imported. */
  mainGuard: string;
  /** What holds a value for each key. */
  map: string;
  /** Names that a beginner uses without defining them. */
  builtIns: string[];
}

const TERMS: Record<Dialect, Terms> = {
  script: {
    threw: "threw",
    offer: "export",
    needsExport: true,
    mainGuard: "if (process.argv[1] === import.meta.filename)",
    map: "a Map or object",
    builtIns: ["console", "Math", "Number", "String", "Array", "parseInt", "isNaN", "true", "false"],
  },
  python: {
    threw: "raised",
    offer: "define",
    needsExport: false,
    mainGuard: 'if __name__ == "__main__":',
    map: "a dict",
    builtIns: ["print", "range", "len", "list", "enumerate", "sorted", "True", "False", "None"],
  },
};

export function termsOf(language: Language): Terms {
  return TERMS[dialectOf(language)];
}
