// All that grading knows of a language. Each has a folder here, and the rest of the code asks this object.

export interface Names {
  /** What code may use without defining or importing it. */
  builtIns: string[];
  /** The constructs of `restrict` that it does not have. */
  lacks: string[];
  /** What it has for a function or method of the other language, the usual one first. A method starts with a dot. */
  counterparts: Record<string, string[]>;
}
