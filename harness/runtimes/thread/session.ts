// A Session that is served from a thread, which is ended if student code will not stop.
import { Disturbance } from "../../model/fault.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { Call } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import type { Inspection, Job, Session } from "../../model/session.ts";
import type { Recording } from "../../model/trace.ts";
import type { Connection } from "./line.ts";
import type { Request } from "./protocol.ts";

/** For starting an engine, which runs no student code. */
const OPEN_MS = 120_000;
/** Parsing the largest submission takes a few seconds. */
const INSPECT_MS = 30_000;

export interface Traits extends Pick<Session, "isolation" | "lack"> {
  /** The processor time after which work with this limit in steps is ended. It must be well above the limit. */
  patienceMs(limitMs: number): number;
}

const TOO_COMPLEX: Inspection = {
  outline: { header: [], definitions: [], texts: {} },
  problem: { kind: "too-large", detail: "The code is too complex to be read within the limits" },
};
const NOTHING_RECORDED: Recording = { steps: [], isCut: true };

/** Most of a class answers a list of calls alike, so the last answer is kept. Observations are never changed. */
const lastAnswerTo = remembered((_: Call[]) => ({ json: "[]", seen: [] as (Observation | null)[] }));

function readAnswer(calls: Call[], json: string): (Observation | null)[] {
  const last = lastAnswerTo(calls);
  if (json !== last.json) [last.json, last.seen] = [json, JSON.parse(json)];
  return last.seen;
}

/** `release` is called once, when the line is no longer needed. */
export async function openOver(
  line: Connection,
  { isolation, lack, patienceMs }: Traits,
  { job, extra }: { job: Job; extra: unknown },
  release: () => Promise<void>,
): Promise<Session> {
  let [spentMs, clockMs] = [0, 0];
  let killed: Problem | undefined;
  let closing: Promise<void> | undefined;
  let previous: Promise<unknown> = Promise.resolve();

  /** `ifKilled` makes the result of a request that cost the thread its life. */
  function ask<T>(
    request: () => Request,
    [limitMs, totalMs = limitMs]: [number, number?],
    ifKilled: (problem: Problem, callsBegun: number) => T,
    read: (json: string) => T = JSON.parse,
  ): Promise<T> {
    const asked = previous.then(async () => {
      if (closing !== undefined) throw new Error("the session is closed");
      if (killed !== undefined) return ifKilled(killed, 0);
      // Slow built-ins add nothing to `spentMs`, so their time is added up here.
      const inAll = patienceMs(spentMs + totalMs + limitMs) - clockMs;
      const callMs = patienceMs(limitMs);
      const exchange = await line.ask(request(), { callMs, totalMs: Math.max(inAll, callMs) });
      if ("killed" in exchange) {
        killed = exchange.killed;
        spentMs += killed.detail === "total" ? totalMs : limitMs;
        return ifKilled(killed, exchange.callsBegun);
      }
      [spentMs, clockMs] = [exchange.spentMs, clockMs + exchange.clockMs];
      return read(exchange.result);
    });
    previous = asked.catch(() => {});
    return asked;
  }

  try {
    const opened = await line.ask({ do: "open", job, extra }, { callMs: OPEN_MS, totalMs: OPEN_MS });
    if ("killed" in opened) throw new Disturbance("The sandbox could not start, for lack of time or memory.");
  } catch (error) {
    await release();
    throw error;
  }
  return {
    isolation,
    lack,
    get spentMs() {
      return spentMs;
    },
    async inspect() {
      const exchange = await line.ask(
        { do: "inspect", args: [] },
        { callMs: INSPECT_MS, totalMs: INSPECT_MS },
      );
      return "killed" in exchange ? TOO_COMPLEX : JSON.parse(exchange.result);
    },
    load: (limitMs) =>
      ask(
        () => ({ do: "load", args: [limitMs] }),
        [limitMs],
        (problem) => ({ exports: {}, offered: [], problem }),
      ),
    call: (calls, limitMs, totalMs) =>
      ask<(Observation | null)[]>(
        () => ({ do: "call", lists: [line.slotFor(calls)], limitMs, totalMs }),
        [limitMs, totalMs],
        (problem, callsBegun) => [...calls.slice(1, callsBegun).map(() => null), { problem }],
        (json) => readAnswer(calls, json),
      ),
    callMany: (lists, limitMs, totalMs) =>
      ask(
        () => ({ do: "call", lists: lists.map(line.slotFor), limitMs, totalMs }),
        [limitMs, totalMs],
        () => [],
        (lines) => lines.split("\n").map((json, index) => readAnswer(lists[index] ?? [], json)),
      ),
    read: (name, limitMs) =>
      ask(
        () => ({ do: "read", args: [name, limitMs] }),
        [limitMs],
        (problem) => ({ problem }),
      ),
    sample: (name, count, limitMs, totalMs) =>
      ask(
        () => ({ do: "sample", args: [name, count, limitMs, totalMs] }),
        [limitMs, totalMs],
        (problem) => [{ observation: { problem }, count: 1 }],
      ),
    traceLoad: (watch, limitMs) =>
      ask(
        () => ({ do: "traceLoad", args: [watch, limitMs] }),
        [limitMs],
        () => NOTHING_RECORDED,
      ),
    traceCall: (call, watch, limitMs) =>
      ask(
        () => ({ do: "traceCall", args: [call, watch, limitMs] }),
        [limitMs],
        () => NOTHING_RECORDED,
      ),
    close() {
      closing ??= release();
      return closing;
    },
  };
}
