// What passes between a Session and the thread that serves it.
import type { GraderError } from "../../model/report.ts";
import type { Budget, Scenario } from "../../model/scenario.ts";
import type { Job } from "../../model/session.ts";

/** A scenario, which is left out when the thread holds it in that `slot` already. */
export interface Slotted {
  slot: number;
  scenario?: Scenario;
}

export type Request =
  /** The first message to a thread. It gets no answer. */
  | { do: "start"; setup: unknown }
  | { do: "open"; job: Job; extra: unknown }
  | { do: "inspect" }
  /** Its result has a line for each scenario that was begun. */
  | { do: "run"; scenarios: Slotted[]; budget: Budget }
  /** It gets no answer. */
  | { do: "close" };

export type Answer =
  /** `result` is JSON, which crosses between threads several times faster than objects do. */
  { result: string; spentMs: number; isWornOut: boolean } | { error: GraderError; isDisturbance: boolean };

export type Reply = Answer | { graceMs: number };

/** A thread, as the pool sees it. */
export interface Thread {
  post(request: Request): void;
  /** `onEnd` is told when the thread dies by itself. */
  listen(onReply: (reply: Reply) => void, onEnd: (cause: Error | "memory") => void): void;
  /** How many calls of student code have begun in it. It can be read while the thread is busy. */
  callsBegun(): number;
  /** The processor time of all threads together, where the platform tells it. */
  processorMs?(): number;
  end(): Promise<void>;
}

/** The other end, inside the thread. */
export interface Port {
  post(reply: Reply): void;
  listen(onRequest: (request: Request) => void): void;
  /** Adds to `Thread.callsBegun`. In a browser, calls that follow each other closely count as one. */
  countCall(): void;
}
