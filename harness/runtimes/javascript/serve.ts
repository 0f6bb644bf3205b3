// The sessions of one thread, in which student code is parsed and run.
import type { Problem } from "../../model/observation.ts";
import { remembered } from "../../model/remembered.ts";
import { type Budget, problemIn, type Result, type Scenario } from "../../model/scenario.ts";
import type { Job } from "../../model/session.ts";
import type { Recording } from "../../model/trace.ts";
import { asLoaded, asRecording, asSamples } from "../replies.ts";
import type { Heartbeat, Opener } from "../thread/serve.ts";
import { type Engine, startEngine } from "./engine/engine.ts";
import { MIB } from "./engine/instance.ts";
import type { Given } from "./engine/values.ts";
import { startWatchedMachine } from "./long-calls.ts";
import { asSeen, type Machine, type Outcome, OWN_WORK } from "./machine.ts";
import { pack } from "./pack.ts";
import { extrasOf, type QuickJSHome } from "./platform.ts";
import { openProject, type Project } from "./source/project.ts";
import { withVariants } from "./variants.ts";

/** The garbage collector is slow to give back a large engine, so a thread that had one is not kept. */
const KEEP_BELOW_BYTES = 40 * MIB;
/** For making the steps of a recording, which is not the student's work. */
const RECORDING_MS = 200;
const NOT_RECORDED: Recording = { steps: [], isCut: true };

export function quickJSSessions(platform: QuickJSHome, { beginCall }: Heartbeat): Opener<undefined> {
  const extras = extrasOf(platform);
  const newEngine = async (): Promise<Engine> => startEngine(await platform.wasm, platform.hasSmallStack);
  let ready = newEngine();
  let { aroundFirstRun } = platform;
  const cold = platform.processorMs && { processorMs: platform.processorMs };
  return withVariants(async (job: Job) => {
    const engine = await ready;
    const project = openProject(job, platform.openFiles(job.source), extras);
    const machine = startWatchedMachine(engine, { project, extras, job }, beginCall, cold);
    const around = aroundFirstRun ?? ((run) => run());
    aroundFirstRun = undefined;
    around(machine.begin);
    return {
      inspect: project.inspect,
      run: (scenario, budget) => runScenario(machine, project, scenario, budget),
      get spentMs() {
        return machine.spentMs();
      },
      get isWornOut() {
        return engine.instance.bindings.HEAPU8.length > KEEP_BELOW_BYTES;
      },
      close() {
        if (!engine.isReusable()) ready = newEngine();
      },
    };
  });
}

/** The arguments of the driver's `run`. */
const orderOf = remembered((scenario: Scenario): Given[] => [
  JSON.stringify({ ...scenario, calls: undefined }),
  ...pack(scenario.do === "call" ? scenario.calls : []),
]);

function runScenario(machine: Machine, project: Project, scenario: Scenario, budget: Budget): Result {
  const extra = scenario.record === undefined ? 0 : RECORDING_MS;
  const limits = { limitMs: budget.limitMs + extra, totalMs: budget.totalMs + extra };
  const result = resultOf(machine, scenario, machine.request("run", orderOf(scenario), limits));
  if (scenario.record === undefined) return result;
  const recorded = machine.request("recorded", [], OWN_WORK);
  const { steps, isCut, skipped } =
    "reply" in recorded ? asRecording(recorded.reply, project.locateStep) : NOT_RECORDED;
  return isCut || isAtLimit(problemIn(scenario, result))
    ? { observations: [], steps, isCut: true }
    : { ...result, steps, isCut: false, skipped };
}

function resultOf({ request, locate }: Machine, scenario: Scenario, outcome: Outcome): Result {
  if (scenario.repeat !== undefined) {
    const samples =
      "reply" in outcome ? asSamples(outcome.reply, locate) : [{ observation: outcome.stopped, count: 1 }];
    return { observations: [], samples };
  }
  if (scenario.do === "main" && "stopped" in outcome && outcome.stopped.problem.kind === "exit") {
    const { problem: _, ...effects } = outcome.stopped;
    return { observations: [{ ...effects, exitCode: outcome.exitCode }] };
  }
  const observations =
    "reply" in outcome ? asSeen(outcome.reply.seen, locate) : [...outcome.before, outcome.stopped];
  if (scenario.do === "import") {
    const problem = observations.at(-1)?.problem;
    const survey = request("survey", [Number(problem !== undefined)], OWN_WORK);
    const loaded =
      "reply" in survey
        ? { ...asLoaded(survey.reply, locate), problem }
        : { exports: {}, offered: [], problem: problem ?? survey.stopped.problem };
    return { observations: [], loaded };
  }
  const { length } =
    scenario.do === "call" ? scenario.calls : scenario.do === "evaluate" ? scenario.statements : [];
  if (observations.length < length && problemIn(scenario, { observations }) === undefined)
    observations.push({ problem: { kind: "timeout", detail: "total" } });
  return { observations };
}

function isAtLimit(problem: Problem | undefined): boolean {
  return /^(timeout|memory|output-limit|stack-overflow|crash)$/.test(problem?.kind ?? "");
}
