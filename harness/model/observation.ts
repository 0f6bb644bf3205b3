import type { FailureKind, Location } from "./report.ts";
import type { Value } from "./value.ts";

/** Something that went wrong in student code, as a runtime saw it. */
export interface Problem {
  kind: FailureKind;
  /** The error's own words, or the package concerned. For a timeout: `call`, or `total` when many added up. */
  detail: string;
  /** For an exception: the name of its class, and of each class above that. */
  types?: string[];
  /** For an exception: it arose while a `raise` or `throw` was making the one that was meant. */
  isAccident?: true;
  /** For a timeout: the loop at `location` was proved to come back to the same state. These are in its condition. */
  repeats?: { unchanged: string[] };
  location?: Location;
}

/** These leave the module in no state to go on, or would cost as much again on every call. */
const FATAL: ReadonlySet<FailureKind> = new Set([
  "timeout",
  "memory",
  "output-limit",
  "exit",
  "input",
  "crash",
]);

export function isFatal(problem: Problem | undefined): boolean {
  return problem !== undefined && FATAL.has(problem.kind);
}

/** What one call did. Fields that have nothing to say are absent. */
export interface Observation {
  returned?: Value;
  problem?: Problem;
  /** The start of what it printed. */
  stdout?: string;
  stderr?: string;
  /** The arguments afterwards, when the call changed them. */
  changed?: Value[];
  /** The result is the same object as an argument, or as the result of this earlier call. */
  sameAs?: "argument" | number;
  /** Each line that it took from the scenario's `input`, in order. */
  reads?: Read[];
  /** In a scenario with `files`: the text of each file that it made or changed, and null for one that it deleted. */
  written?: Record<string, string | null>;
  /** For a program that ended without a problem: the status that it left. */
  exitCode?: number;
  /** In a scenario that `counts`, in an embedded runtime: the engine's steps inside the student's function. */
  steps?: number;
}

/** Ctrl-D, which ends the input at a terminal. */
export const END_OF_INPUT = "\u0004";

/** One line of input, at its place in the dialogue. The line itself is no part of `stdout`, but its prompt is. */
export interface Read {
  /** `END_OF_INPUT` where code that had printed something found no more. */
  line: string;
  /** The length of `stdout` when the line was taken, in UTF-16 units. */
  at: number;
  /** What the function that read was given to show. It ends at `at`. */
  prompt: string;
}

/** One distinct outcome of calling a function many times. */
export interface Sample {
  observation: Observation;
  count: number;
  /** How many calls of the same request came before the first with this outcome. */
  first?: number;
}

export interface Export {
  /** As the student spelt it. */
  spelling: string;
  callable: boolean;
  isClass?: boolean;
  /** Where the function itself says that it was written. */
  location?: Location;
  /** It does not depend on the load's `suspect`. */
  isClear?: boolean;
}

export interface Loaded {
  /** The wanted exports that exist, by their canonical names. They may exist in spite of a problem. */
  exports: Record<string, Export>;
  /** Every name that the module offers, for spotting misspellings. */
  offered: string[];
  problem?: Problem;
  /** Loading went on past an absent package in a way that may have spoilt the results, so any failure may be this. */
  suspect?: Problem;
  /** An error that would stop a notebook which is run from the top, and that loading went round. */
  passedOver?: Problem;
  stdout?: string;
}

export interface Declaration {
  name: string;
  location: Location;
  /** `plain` is a comment that is not in the language's documentation style. */
  documentation: "none" | "plain" | "proper";
  /** The start of its documentation, without markers. */
  text?: string;
  /** The opening comment stands directly above, and is all the documentation that it has. */
  leansOnHeader?: boolean;
  isFunction: boolean;
  /** Declared by the file itself, not inside a function, class or object. */
  isTopLevel: boolean;
  /** Names that this one merely stands for: `export { a as b }`, `b = wrap(a)`. */
  aliasOf: string[];
}

/** What a submission's syntax trees say. It is read before any student code runs. */
export interface Outline {
  /** The lines of what the entry file says before its first definition, without their markers. */
  header: string[];
  definitions: Declaration[];
  /** Source text by file, or by `file#cell` in a notebook, for code frames. */
  texts: Record<string, string>;
  /** A notebook's magics and shell lines that are not run, and could have defined something or made a file. */
  skipped?: { text: string; location: Location }[];
  /** Only those statements of a notebook were run that seem to be the work: see `Job.runsEveryStatement`. */
  endsEarly?: boolean;
}

export function textKey(location: Pick<Location, "file" | "cell">): string {
  return location.cell === undefined ? location.file : `${location.file}#${location.cell}`;
}
