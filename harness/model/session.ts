import type { Loaded, Observation, Outline, Problem, Sample } from "./observation.ts";
import type { Call } from "./plan.ts";
import type { Isolation } from "./report.ts";
import type { Source } from "./source.ts";
import type { Format } from "../grading/submission/language.ts";

/** All that a sandbox is told about its job. */
export interface Job {
  source: Source;
  entry: string;
  format: Format;
  /** Count a notebook's last cells as part of the work, even if they look like a simulation and an export. */
  toTheEnd?: boolean;
  /** The name under which the entry is imported, whatever its file is called. */
  moduleName: string;
  /** Accepted spellings by canonical name. */
  wanted: Record<string, string[]>;
  seed: number;
  memoryMiB: number;
  outputKiB: number;
}

export interface Inspection {
  outline: Outline;
  /** Set when the code cannot be run at all: a syntax error, say. */
  problem?: Problem;
}

/**
 * One submission in one sandbox: calls in, observations out. Call `inspect`, then `load`, then the rest.
 * Whatever student code does comes back as a Problem; only a fault of ours rejects.
 * After a fatal problem in a call, the session can only be closed.
 */
export interface Session {
  readonly isolation: Isolation;
  /** Something was stopped by the wall clock, which a busy machine may be to blame for. */
  readonly stalled: boolean;
  /** The time that student code has used, as far as possible without what a busy machine adds. */
  readonly spentMs: number;
  inspect(): Promise<Inspection>;
  load(limitMs: number): Promise<Loaded>;
  /** Ends after the first call with a problem. `limitMs` is for each call, `totalMs` for all of them. */
  call(calls: Call[], limitMs: number, totalMs: number): Promise<(Observation | null)[]>;
  read(name: string, limitMs: number): Promise<Observation>;
  /** Calls `name()` up to `count` times, ending early at a problem or after `totalMs`. */
  sample(name: string, count: number, limitMs: number, totalMs: number): Promise<Sample[]>;
  close(): Promise<void>;
}
