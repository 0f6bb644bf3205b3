// What grading asks of a runtime, and of the place where it runs: Node or a browser.
import type { Loaded, Observation, Outline, Problem, Sample } from "./observation.ts";
import type { Call } from "./plan.ts";
import type { Isolation } from "./report.ts";
import type { Settings } from "./settings.ts";
import type { Files, Format, Source } from "./source.ts";
import type { Recording } from "./trace.ts";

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
  memoryMiB: number;
  outputKiB: number;
  /** The session will be asked for recordings. Only then may it pay for being able to make them. */
  traced?: boolean;
  /** What the usual runtime lacked for this work. The host opens one that may have it, or rejects. */
  lacked?: Problem;
}

export interface Inspection {
  outline: Outline;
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
 * One submission in one sandbox: calls in, observations out. Call `inspect`, then `load`, then the rest.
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
  load(limitMs: number): Promise<Loaded>;
  /** Ends after the first call with a problem. `limitMs` is for each call, `totalMs` for all of them. */
  call(calls: Call[], limitMs: number, totalMs: number): Promise<(Observation | null)[]>;
  /**
   * As `call` for one list after another, up to the first problem, where that is quicker. It gives the answers of the
   * lists that were begun. If it gives none, the session has been lost with its answers, and can only be closed.
   */
  callMany?(lists: Call[][], limitMs: number, totalMs: number): Promise<(Observation | null)[][]>;
  read(name: string, limitMs: number): Promise<Observation>;
  /** Calls `name()` up to `count` times, ending early at a problem or after `totalMs`. */
  sample(name: string, count: number, limitMs: number, totalMs: number): Promise<Sample[]>;
  /** In a traced job: `load`, recorded. `watch` names a wanted export whose changes are noted. */
  traceLoad?(watch: string | undefined, limitMs: number): Promise<Recording>;
  /** In a traced job, after `load`: one call, recorded. After a recording that is cut, only close the session. */
  traceCall?(call: Call, watch: string | undefined, limitMs: number): Promise<Recording>;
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
