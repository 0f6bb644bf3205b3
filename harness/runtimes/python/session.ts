// A Session over a link to the driver. The driver enforces the limits, and the link ends it when it does not.
import { GraderFault } from "../../model/fault.ts";
import { type Observation, type Problem, textKey } from "../../model/observation.ts";
import type { Call } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import { type Budget, problemIn, type Result, type Scenario } from "../../model/scenario.ts";
import type { Job } from "../../model/session.ts";
import type { Files } from "../../model/source.ts";
import {
  asCount,
  asFields,
  asList,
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
import { type Runtime, stoppedResult } from "../scenarios.ts";
import { TAMPERING } from "./advice.ts";
import { inspect } from "./inspect.ts";
import { type Ending, type Link, newProof } from "./link.ts";

/** For importing installed packages, which is not the student's time. */
const PREPARE_MS = 120_000;
const MAX_REPLY_CHARACTERS = 24 * 1024 * 1024;

/** It comes once, and names the action of the first scenario. */
interface Preparation {
  do: "prepare";
  start: Scenario["do"];
}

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

function encode(request: Scenario | Preparation, more: Budget & { key: string }): string {
  const json = JSON.stringify({ ...request, calls: undefined, ...more });
  return request.do === "call" ? `{"calls":${columnsOf(request.calls).json},${json.slice(1)}` : json;
}

/** How many observations come of a scenario that has no problem. */
function lengthOf(scenario: Scenario): number {
  if (scenario.do === "import" || scenario.repeat !== undefined || scenario.variants) return 0;
  if (scenario.do === "call") return scenario.calls.length;
  return scenario.do === "evaluate" ? scenario.statements.length : 1;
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
  /** The paths of the sandbox, and how each reads in a report. The driver tells them once it is prepared. */
  let paths: string[][] | undefined;
  let ended: Problem | undefined;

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

  /** Makes one request, and gives its result. `onCall` takes each observation that comes before that. */
  async function ask(
    request: Scenario | Preparation,
    budget: Budget,
    onCall: (observation: Observation) => void,
    onBeat: () => void = () => {},
  ): Promise<{ result: Fields } | { ending: Ending }> {
    let reply: { result: Fields } | { ending: Ending } = { result: {} };
    let size = 0;
    const proof = newProof();
    const hear = (line: string): boolean => {
      const usual = USUAL_CALLS.get(line);
      if (usual !== undefined) {
        proof.add(line);
        onCall(usual);
        return false;
      }
      size += line.length;
      if (size > MAX_REPLY_CHARACTERS) throw new GarbledReply();
      const fields = parseReply(withoutPaths(line, paths ?? []));
      if (fields.call !== undefined) {
        proof.add(line);
        onCall(asObservation(fields.call, locate));
      } else if (fields.beat !== undefined) onBeat();
      else if (fields.tampered !== undefined) reply = { ending: { ended: "refused", what: TAMPERING } };
      else if (!proof.isBorneOutBy(fields)) throw new GarbledReply();
      else [reply, spentMs] = [{ result: asFields(fields.done) }, spentMs + asCount(fields.spentMs)];
      return fields.call === undefined && fields.beat === undefined;
    };
    link.send(encode(request, { ...budget, key: proof.key }));
    onProgress();
    const ending = await link.listen(budget, hear);
    if (ending !== undefined) spentMs += budget.limitMs;
    return ending === undefined ? reply : { ending };
  }

  async function prepare(start: Scenario["do"]): Promise<string[][]> {
    const budget = { limitMs: PREPARE_MS, totalMs: PREPARE_MS };
    const reply = await ask({ do: "prepare", start }, budget, () => {});
    spentMs = 0;
    if ("result" in reply) return asList(reply.result.paths, (pair) => asList(pair, asInJson));
    const message = `Python stopped while importing installed packages (${problemOf(reply.ending).kind}).`;
    throw new GraderFault("environment", message);
  }

  async function run(scenario: Scenario, budget: Budget): Promise<Result> {
    if (ended !== undefined) return stoppedResult(scenario, ended);
    paths ??= await prepare(scenario.variants && scenario.do !== "main" ? "import" : scenario.do);
    const observations: Observation[] = [];
    const isComplete = (): boolean =>
      observations.length === lengthOf(scenario) || problemIn(scenario, { observations }) !== undefined;
    const onCall = (observation: Observation): void => {
      if (isComplete()) throw new GarbledReply();
      observations.push(observation);
      onProgress();
    };
    let last: Observation & { problem: Problem };
    try {
      const onBeat = scenario.repeat === undefined ? undefined : onProgress;
      const reply = await ask(scenario, budget, onCall, onBeat);
      if ("result" in reply && reply.result.stopped === undefined) {
        if (!isComplete()) observations.push({ problem: { kind: "timeout", detail: "total" } });
        return resultOf(scenario, observations, reply.result, locate);
      }
      last =
        "result" in reply ? asStopped(reply.result.stopped, locate) : { problem: problemOf(reply.ending) };
    } catch (error) {
      if (!(error instanceof GarbledReply)) throw error;
      last = { problem: problemOf({ ended: "garbled" }) };
    }
    ended = last.problem;
    await link.close();
    if (scenario.record !== undefined || lengthOf(scenario) === 0) return stoppedResult(scenario, ended);
    return { observations: [...(isComplete() ? observations.slice(0, -1) : observations), last] };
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
    run,
    close: () => link.close(),
  };
}

function resultOf(scenario: Scenario, observations: Observation[], done: Fields, locate: Locator): Result {
  const recording = scenario.record && asRecording(done, locate);
  if (recording?.isCut) return { observations: [], ...recording };
  if (scenario.do === "import") return { observations, loaded: asLoaded(done.loaded, locate), ...recording };
  if (scenario.variants)
    return {
      observations,
      variants: asList(done.variants, (seen) => asList(seen, (it) => asObservation(it, locate))),
    };
  if (scenario.repeat !== undefined) return { observations, samples: asSamples(done, locate) };
  return { observations, ...recording };
}

function withoutPaths(json: string, paths: string[][]): string {
  return paths.reduce((text, [path = "", shown = ""]) => text.replaceAll(path, shown), json);
}

function asInJson(text: unknown): string {
  return JSON.stringify(asText(text)).slice(1, -1);
}

function asStopped(data: unknown, locate: Locator): Observation & { problem: Problem } {
  const { problem, ...effects } = asObservation(data, locate);
  if (problem === undefined) throw new GarbledReply();
  return { problem, ...effects };
}

function problemOf(ending: Ending): Problem {
  switch (ending.ended) {
    case "late":
      return { kind: "timeout", detail: "call" };
    case "garbled":
      return { kind: "crash", detail: "it wrote to the grader's own channel" };
    case "overflowed":
      return { kind: "stack-overflow", detail: "" };
    case "starved":
      return { kind: "memory", detail: "" };
    case "refused":
      return { kind: "unsupported", detail: ending.what };
    case "exited":
      if (ending.signal === undefined) return { kind: "exit", detail: "os._exit()" };
      return { kind: "crash", detail: `Python was ended by ${ending.signal}` };
  }
}
