// The whole interface between the host and the driver that runs inside QuickJS. Data crosses as JSON text.

/** Where the submission seems to lie. No such folder exists. */
export const GUEST_ROOT = "/submission";
/** The script that Node seems to be running while a file is imported. No main guard takes it for that file. */
export const MAIN_SCRIPT = "/grader/run.js";

export type Resolution =
  | { is: "file"; path: string }
  | { is: "builtin"; name: string }
  /** `optional` is for an import inside `try`, whose author expects that it may be absent. */
  | { is: "package"; optional: boolean }
  | { is: "absent" };

/** Parts of the guest that are compiled only when student code needs them. */
export const LIBRARIES = ["inspect", "buffer"] as const;
export type LibraryName = (typeof LIBRARIES)[number];

export const INTL_FORMATTERS = [
  "Collator",
  "DateTimeFormat",
  "ListFormat",
  "NumberFormat",
  "PluralRules",
  "RelativeTimeFormat",
] as const;

/** A call of a method of a formatter, or of the date in `args`. */
export interface IntlQuestion {
  of: (typeof INTL_FORMATTERS)[number] | "Date";
  locales: string[];
  options?: object;
  method: string;
  args: unknown[];
}

export type IntlAnswer = { value: unknown } | { error: string };

/** A file of the submission: its text, or its bytes with a character for each. One that is too large has neither. */
export interface StoredFile {
  text?: string;
  bytes?: string;
}

/** How many random numbers the host hands over at once. */
export const CHANCE_LOT = 1024;

export interface HostFunctions {
  /** Starts the count of steps for the next call. It returns 1 when no further call may begin. */
  mark(): 1 | undefined;
  /** Starts the count of steps for the next step of a recording. */
  pace(): void;
  /** The engine's steps so far. */
  steps(): number;
  /** Ends the current request with this problem, in a way that student code cannot catch. */
  stop(problem: string): void;
  resolve(from: string, specifier: string): string;
  /** A file as a function, or undefined once the host has stopped the request over it. */
  compile(path: string): unknown;
  /** The same for a statement of an `evaluate`. */
  statement(text: string): unknown;
  library(name: LibraryName): unknown;
  /** A `StoredFile` as JSON, or `null`. */
  read(path: string): string;
  /** The names in a folder as a JSON list, or `null`. */
  list(path: string): string;
  /** Takes an `IntlQuestion`, and gives an `IntlAnswer`. */
  intl(question: string): string;
  /** The code of what was being called in the innermost frame of a stack trace. */
  callee(stack: string): string | undefined;
  /** Both the data and its digest are in hexadecimal. Undefined for an unknown algorithm. */
  digest(algorithm: string, data: string): string | undefined;
  /** One lot of a seed's random numbers. Lots count from 0. */
  chance(seed: string, lot: string): ArrayBuffer;
  /** See `watch.ts`. */
  turn(site: string, isFirst: "first" | "", variables: string): void;
  /** Runs pending promise reactions. It returns 1 if the request was stopped meanwhile. */
  drain(): 1 | undefined;
}

export const HOST_FUNCTIONS = [
  "mark",
  "pace",
  "steps",
  "stop",
  "resolve",
  "compile",
  "statement",
  "library",
  "read",
  "list",
  "intl",
  "callee",
  "digest",
  "chance",
  "turn",
  "drain",
] as const satisfies (keyof HostFunctions)[];

export interface Briefing {
  entry: string;
  wanted: Record<string, string[]>;
  seed: number;
  outputLimit: number;
  erratic: boolean;
}

/**
 * How an argument is made from its value. Calls cross as two things, since parsing each whole was most of the engine's
 * work: the JSON of each distinct name and argument, and a list of numbers. For each call in turn, those are the index of
 * its name, `reuse` or -1, how many arguments it has, and for each of them an index and a shape.
 */
export const SHAPE = { bare: 0, listOfBare: 1, rich: 2 };

export interface Driver {
  /** Takes the `Briefing` of a submission. */
  begin(briefing: string): string;
  /**
   * Runs a `Scenario`, whose calls come apart from it (see `SHAPE`). It returns `samples`, or what was `seen`: a list
   * of observations, in which a boolean stands for just that result.
   */
  run(scenario: string, values: string, calls: ArrayBuffer): string;
  /** After an `import`: looks up the exports, also of a module whose loading was stopped. */
  survey(unfinished: 0 | 1): string;
  /** After a `record`: its steps. */
  recorded(): string;
  /** After a stop: what the last call had done, where it asked for input, and what was `seen` before it. */
  aftermath(): string;
  /** From now on, loops that can do so report their turns. */
  watchLoops(): void;
  /** The engine says this when a promise is rejected with no handler, and again if it gets one later. */
  rejected(promise: unknown, reason: unknown, isHandled: 0 | 1): void;
}
