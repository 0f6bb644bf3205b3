import { GraderFault } from "../../model/fault.ts";
import { type Observation, type Problem, textKey } from "../../model/observation.ts";
import { describeLocation } from "../../model/report.ts";
import type { Job, Session } from "../../model/session.ts";
import type { Settings } from "../../model/settings.ts";
import {
  asCount,
  asFields,
  asLoaded,
  asObservation,
  asSamples,
  asText,
  type Fields,
  GarbledReply,
  type Locator,
} from "../replies.ts";
import type { Ending } from "./child.ts";
import { inspect } from "./inspect.ts";
import { installAdvice } from "./interpreter.ts";
import { launch } from "./launch.ts";

/** For importing installed packages, which is not the student's time. */
const PREPARE_MS = 120_000;
/** The driver gives a sign of life twice a second, unless student code has disabled it. */
const SILENCE_MS = 2500;
const MAX_REPLY_CHARACTERS = 24 * 1024 * 1024;

type Stopped = Observation & { problem: Problem };

/** Python runs in a child process. The driver enforces the limits, and this ends it when it does not. */
export async function openPython(job: Job, settings: Settings): Promise<Session> {
  const driver = await launch(settings);
  const { child } = driver;
  const state = { spentMs: 0, stalled: false };
  let knownFiles = new Set<string>();
  let ended: Stopped | undefined;

  const locate: Locator = ({ location }) => {
    if (location === undefined) return undefined;
    const { file, line, column, cell } = asFields(location);
    const place = {
      file: asText(file),
      line: asCount(line),
      ...(column !== undefined && { column: asCount(column) }),
      ...(cell !== undefined && { cell: asCount(cell) }),
    };
    return knownFiles.has(textKey(place)) ? place : undefined;
  };

  /** Makes one request. `read` takes its result, and `onCall` each observation that comes before that. */
  async function ask<T>(
    request: Fields & { limitMs: number; totalMs?: number },
    read: (result: Fields) => T,
    ifStopped: (stopped: Stopped) => T,
    onCall?: (observation: Observation) => void,
  ): Promise<T> {
    if (ended !== undefined) return ifStopped(ended);
    child.send(request);
    const began = performance.now();
    const giveUpAt = began + 10 * Math.max(request.limitMs, request.totalMs ?? 0);
    let ending: Ending | undefined;
    try {
      for (let size = 0; ending === undefined; ) {
        const reply = await child.receive(2 * request.limitMs + SILENCE_MS);
        if ("ended" in reply) {
          ending = reply;
          break;
        }
        const { done, call, beat, spentMs, stalled } = reply.message;
        size += reply.size;
        if (done !== undefined) {
          state.spentMs += asCount(spentMs);
          state.stalled ||= stalled === true;
          const { stopped } = asFields(done);
          if (stopped === undefined) return read(asFields(done));
          const { problem, ...printed } = asObservation(stopped, locate);
          if (problem === undefined) throw new GarbledReply();
          ended = { problem, ...printed };
          return ifStopped(ended);
        }
        if (call !== undefined && onCall !== undefined) onCall(asObservation(call, locate));
        else if (beat === undefined) throw new GarbledReply();
        if (size > MAX_REPLY_CHARACTERS) throw new GarbledReply();
        if (performance.now() > giveUpAt) ending = { ended: "silent" };
      }
    } catch (error) {
      if (!(error instanceof GarbledReply)) throw error;
      ending = { ended: "garbled" };
    }
    await child.kill();
    state.spentMs += performance.now() - began;
    // The system may have killed it to free memory for others, so that too deserves another try.
    state.stalled ||= ending.ended === "silent" || (ending.ended === "exited" && ending.signal === "SIGKILL");
    ended = { problem: problemOf(ending) };
    return ifStopped(ended);
  }

  return {
    isolation: driver.isolation,
    lack({ kind, detail, location }) {
      if (kind === "missing-package")
        return { message: installAdvice(detail, settings.python), mayBeElsewhere: false };
      if (kind !== "unsupported") return undefined;
      const place = location === undefined ? "The submission" : describeLocation(location);
      const message = `${place} uses ${detail}, which this Python is too old for. Name a newer one with --python PATH.`;
      return { message, mayBeElsewhere: false };
    },
    get spentMs() {
      return state.spentMs;
    },
    async inspect() {
      const inspection = await inspect(driver, job);
      knownFiles = new Set(Object.keys(inspection.outline.texts));
      return inspection;
    },
    async load(limitMs) {
      const fail = ({ problem }: Stopped): never => {
        throw new GraderFault(
          "environment",
          `Python stopped while importing installed packages (${problem.kind}).`,
        );
      };
      await ask({ do: "prepare", limitMs: PREPARE_MS }, () => undefined, fail);
      state.spentMs = 0;
      return ask(
        { do: "load", limitMs },
        (result) => asLoaded(result, locate),
        ({ problem }) => ({ exports: {}, offered: [], problem }),
      );
    },
    call(calls, limitMs, totalMs) {
      const seen: Observation[] = [];
      const isComplete = (): boolean => seen.length === calls.length || seen.at(-1)?.problem !== undefined;
      return ask(
        { do: "call", calls, limitMs, totalMs },
        () => (isComplete() ? seen : [...seen, { problem: { kind: "timeout", detail: "total" } }]),
        (stopped) => [...(isComplete() ? seen.slice(0, -1) : seen), stopped],
        (observation) => {
          if (isComplete()) throw new GarbledReply();
          seen.push(observation);
        },
      );
    },
    read: (name, limitMs) =>
      ask(
        { do: "read", name, limitMs },
        (result) => asObservation(result, locate),
        (stopped) => stopped,
      ),
    sample: (name, count, limitMs, totalMs) =>
      ask(
        { do: "sample", name, count, limitMs, totalMs },
        (result) => asSamples(result, locate),
        (observation) => [{ observation, count: 1 }],
      ),
    close: () => child.kill(),
  };
}

function problemOf(ending: Ending): Problem {
  if (ending.ended === "garbled") return { kind: "crash", detail: "it wrote to the grader's own channel" };
  // SIGPROF comes from the driver's timer of last resort.
  if (ending.ended === "silent" || ending.signal === "SIGPROF") return { kind: "timeout", detail: "call" };
  if (ending.signal === undefined) return { kind: "exit", detail: "os._exit()" };
  return { kind: "crash", detail: `Python was ended by ${ending.signal}` };
}
