// A Session that is served from a thread, which is ended if student code will not stop.
import { Disturbance } from "../../model/fault.ts";
import type { Problem } from "../../model/observation.ts";
import { remembered } from "../../model/remembered.ts";
import type { Budget, Result, Scenario } from "../../model/scenario.ts";
import type { Inspection, Job, Session } from "../../model/session.ts";
import { stoppedResult } from "../scenarios.ts";
import type { Connection } from "./line.ts";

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

/** Most of a class answers a scenario alike, so the last result is kept. Results are never changed. */
const lastResultOf = remembered((_: Scenario) => ({ json: "", result: { observations: [] } as Result }));

function readResult(scenario: Scenario, json: string): Result {
  const last = lastResultOf(scenario);
  if (json !== last.json) [last.json, last.result] = [json, JSON.parse(json)];
  return last.result;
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

  async function run(scenarios: Scenario[], budget: Budget): Promise<Result[]> {
    if (closing !== undefined) throw new Error("the session is closed");
    // Of several scenarios, it cannot be told which cost the thread its life.
    const stopped = (problem: Problem, callsBegun: number): Result[] =>
      scenarios.length > 1 ? [] : scenarios.map((it) => stoppedResult(it, problem, callsBegun));
    if (killed !== undefined) return stopped(killed, 0);
    const { limitMs, totalMs } = budget;
    // Slow built-ins add nothing to `spentMs`, so their time is added up here.
    const inAll = patienceMs(spentMs + totalMs + limitMs) - clockMs;
    const callMs = patienceMs(limitMs);
    const request = { do: "run", scenarios: scenarios.map(line.slotFor), budget } as const;
    const exchange = await line.ask(request, { callMs, totalMs: Math.max(inAll, callMs) });
    if ("killed" in exchange) {
      killed = exchange.killed;
      spentMs += killed.detail === "total" ? totalMs : limitMs;
      return stopped(killed, exchange.callsBegun);
    }
    [spentMs, clockMs] = [exchange.spentMs, clockMs + exchange.clockMs];
    return exchange.result.split("\n").map((json, index) => readResult(scenarios[index] as Scenario, json));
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
      const exchange = await line.ask({ do: "inspect" }, { callMs: INSPECT_MS, totalMs: INSPECT_MS });
      return "killed" in exchange ? TOO_COMPLEX : JSON.parse(exchange.result);
    },
    run(scenarios, budget) {
      const asked = previous.then(() => run(scenarios, budget));
      previous = asked.catch(() => {});
      return asked;
    },
    close() {
      closing ??= release();
      return closing;
    },
  };
}
