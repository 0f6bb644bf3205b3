// A Session over a link to the driver. The driver enforces the limits, and the link ends it when it does not.
import { GraderFault } from "../../model/fault.ts";
import { type Observation, type Problem, textKey } from "../../model/observation.ts";
import type { Call } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import type { Budget, Result } from "../../model/scenario.ts";
import type { Job } from "../../model/session.ts";
import type { Files } from "../../model/source.ts";
import {
  asCount,
  asFields,
  asLoaded,
  asObservation,
  asRecording,
  asSamples,
  asText,
  type Fields,
  GarbledReply,
  type Locator,
  parseReply,
} from "../replies.ts";
import { callAll, type Runtime } from "../scenarios.ts";
import { inspect } from "./inspect.ts";
import type { Ending, Link } from "./link.ts";

/** For importing installed packages, which is not the student's time. */
const PREPARE_MS = 120_000;
const MAX_REPLY_CHARACTERS = 24 * 1024 * 1024;

type Stopped = Observation & { problem: Problem };
type Request = Fields & { do: string; limitMs: number; totalMs?: number; calls?: Call[] };

/** The driver's short lines, each for a call that did nothing but return this. */
const USUAL_CALLS = new Map<string, Observation>([
  ["T", { returned: true }],
  ["F", { returned: false }],
]);

/** Every student is sent the same calls. Python reads them fastest in columns. */
const columnsOf = remembered((calls: Call[]) => {
  const reuses = calls.flatMap(({ reuse }, index) => (reuse === undefined ? [] : [[index, reuse]]));
  return { json: JSON.stringify([calls.map(({ name }) => name), calls.map(({ args }) => args), reuses]) };
});

function encode({ calls, ...request }: Request): string {
  const json = JSON.stringify(request);
  return calls === undefined ? json : `{"calls":${columnsOf(calls).json},${json.slice(1)}`;
}

/** `onProgress` is told when a call of student code begins, and now and then while many are sampled. */
export function driverSession(
  link: Link,
  job: Job,
  files: Files,
  onProgress: () => void = () => {},
): Runtime {
  let spentMs = 0;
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
    request: Request,
    read: (result: Fields) => T,
    ifStopped: (stopped: Stopped) => T,
    onCall?: (observation: Observation) => void,
  ): Promise<T> {
    if (ended !== undefined) return ifStopped(ended);
    const { limitMs, totalMs = limitMs } = request;
    let result: Fields = {};
    let size = 0;
    const hear = (line: string): boolean => {
      const usual = USUAL_CALLS.get(line);
      if (usual !== undefined && onCall !== undefined) {
        onCall(usual);
        onProgress();
        return false;
      }
      size += line.length;
      const { done, call, beat, spentMs: spent } = parseReply(line);
      if (size > MAX_REPLY_CHARACTERS) throw new GarbledReply();
      if (done !== undefined) [result, spentMs] = [asFields(done), spentMs + asCount(spent)];
      else if (call !== undefined && onCall !== undefined) onCall(asObservation(call, locate));
      else if (beat === undefined) throw new GarbledReply();
      if (call !== undefined || request.do === "sample") onProgress();
      return done !== undefined;
    };
    link.send(encode(request));
    onProgress();
    try {
      const ending = await link.listen({ limitMs, totalMs }, hear);
      if (ending === undefined && result.stopped === undefined) return read(result);
      if (ending !== undefined) spentMs += limitMs;
      ended = ending === undefined ? asStopped(result.stopped, locate) : { problem: problemOf(ending) };
    } catch (error) {
      if (!(error instanceof GarbledReply)) throw error;
      ended = { problem: problemOf({ ended: "garbled" }) };
    }
    await link.close();
    return ifStopped(ended);
  }

  async function prepare(): Promise<void> {
    const fail = ({ problem }: Stopped): never => {
      const message = `Python stopped while importing installed packages (${problem.kind}).`;
      throw new GraderFault("environment", message);
    };
    await ask({ do: "prepare", limitMs: PREPARE_MS }, () => undefined, fail);
    spentMs = 0;
  }

  const record = (request: Request): Promise<Result> =>
    ask<Result>(
      request,
      (result) => {
        const { observation, ...recording } = asRecording(result, locate);
        return { observations: observation ? [observation] : [], ...recording };
      },
      () => ({ observations: [], steps: [], isCut: true }),
    );

  function call(calls: Call[], budget: Budget): Promise<Observation[]> {
    const seen: Observation[] = [];
    const isComplete = (): boolean => seen.length === calls.length || seen.at(-1)?.problem !== undefined;
    return ask(
      { do: "call", calls, ...budget },
      () => (isComplete() ? seen : [...seen, { problem: { kind: "timeout", detail: "total" } }]),
      (stopped) => [...(isComplete() ? seen.slice(0, -1) : seen), stopped],
      (observation) => {
        if (isComplete()) throw new GarbledReply();
        seen.push(observation);
      },
    );
  }

  return {
    get spentMs() {
      return spentMs;
    },
    async inspect() {
      const inspection = await inspect(link, job, files);
      knownFiles = new Set(Object.keys(inspection.outline.texts));
      return inspection;
    },
    async run(scenario, budget) {
      const { limitMs } = budget;
      const watch = scenario.record?.watch ?? null;
      if (scenario.do === "import") {
        await prepare();
        if (scenario.record) return record({ do: "traceLoad", watch, limitMs });
        const loaded = await ask(
          { do: "load", limitMs },
          (result) => asLoaded(result, locate),
          ({ problem }) => ({ exports: {}, offered: [], problem }),
        );
        return { observations: [], loaded };
      }
      if (scenario.do === "read") {
        const request = { do: "read", name: scenario.name, limitMs };
        return {
          observations: [
            await ask<Observation>(
              request,
              (it) => asObservation(it, locate),
              (it) => it,
            ),
          ],
        };
      }
      if (scenario.do !== "call") throw new Error(`this runtime cannot ${scenario.do}`);
      if (scenario.record) return record({ do: "traceCall", calls: scenario.calls, watch, limitMs });
      if (scenario.repeat === undefined) return callAll(scenario, (calls) => call(calls, budget));
      const samples = await ask(
        { do: "sample", name: scenario.calls[0]?.name, count: scenario.repeat, ...budget },
        (result) => asSamples(result, locate),
        (observation) => [{ observation, count: 1 }],
      );
      return { observations: [], samples };
    },
    close: () => link.close(),
  };
}

function asStopped(data: unknown, locate: Locator): Stopped {
  const { problem, ...printed } = asObservation(data, locate);
  if (problem === undefined) throw new GarbledReply();
  return { problem, ...printed };
}

function problemOf(ending: Ending): Problem {
  switch (ending.ended) {
    case "late":
      return { kind: "timeout", detail: "call" };
    case "garbled":
      return { kind: "crash", detail: "it wrote to the grader's own channel" };
    case "overflowed":
      return { kind: "stack-overflow", detail: "" };
    case "refused":
      return { kind: "unsupported", detail: ending.what };
    case "exited":
      if (ending.signal === undefined) return { kind: "exit", detail: "os._exit()" };
      return { kind: "crash", detail: `Python was ended by ${ending.signal}` };
  }
}
