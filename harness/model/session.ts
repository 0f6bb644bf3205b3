// What grading asks of a runtime, and of the place where it runs: Node or a browser.
import type { Outline, Problem } from "./observation.ts";
import type { Isolation } from "./report.ts";
import type { Budget, Result, Scenario } from "./scenario.ts";
import type { Settings } from "./settings.ts";
import type { Files, Format, Source } from "./source.ts";
import type { SyntaxNode } from "./syntax.ts";

/** All that a sandbox is told about its job. */
export interface Job {
  source: Source;
  entry: string;
  format: Format;
  /** Run every statement of a notebook in order, and pass over those that fail. */
  runsEveryStatement?: boolean;
  /** Take a notebook's cells in the order in which they were last run, and not from the top. */
  isAsLastRun?: boolean;
  /** The name under which the entry is imported, whatever its file is called. */
  moduleName: string;
  /** Accepted spellings by canonical name. */
  wanted: Record<string, string[]>;
  seed: number;
  /** With 0, an embedded engine has only the few megabytes that it starts with. */
  memoryMiB: number;
  outputKiB: number;
  /** The session will be asked for recordings. Only then may it pay for being able to make them. */
  traced?: boolean;
  /** For a reference: chance, the clock and the order of sets are as wayward as they can be. */
  erratic?: boolean;
  /** `inspect` is to give syntax trees too. */
  wantsSyntax?: boolean;
  /** What the usual runtime lacked for this work. The host opens one that may have it, or rejects. */
  lacked?: Problem;
}

export interface Inspection {
  outline: Outline;
  /** On request: a tree for each of the outline's `texts` that is code and could be parsed. */
  syntax?: Record<string, SyntaxNode>;
  /** Set when the code cannot be run at all: a syntax error, say. */
  problem?: Problem;
}

/** Something that a runtime does not have, which is no ground for a zero. */
export interface Lack {
  /** Says what is missing and what to do about it. */
  message: string;
  /** Another runtime may have it: see `Job.lacked`. */
  mayBeElsewhere: boolean;
}

/**
 * One submission in one sandbox: scenarios in, observations out. Call `inspect` first.
 * Whatever student code does comes back as a Problem. Only a fault of ours rejects, or a `Disturbance`
 * from outside. After a fatal problem in a call, the session can only be closed.
 *
 * An embedded runtime counts work in its engine's steps, and gives and takes it as milliseconds at a fixed rate.
 */
export interface Session {
  readonly isolation: Isolation;
  /** The work that student code has done. */
  readonly spentMs: number;
  inspect(): Promise<Inspection>;
  /**
   * Runs one scenario after another, up to the first that ends in a problem, and gives the result of each that was
   * begun. Asked for several, it may give none: the session has then been lost with its answers.
   */
  run(scenarios: Scenario[], budget: Budget): Promise<Result[]>;
  /** Whether a problem comes from what this runtime lacks. It may be asked after `close`. */
  lack(problem: Problem): Lack | undefined;
  close(): Promise<void>;
}

export interface Host {
  openFiles(source: Source): Files;
  /** A new sandbox. The caller closes it. */
  openSession(job: Job, settings: Settings): Promise<Session>;
  /** In hexadecimal. */
  sha256(bytes: Uint8Array): string;
}
