// The sessions of one thread, in which student code is parsed and run.
import type { Observation, Problem } from "../../model/observation.ts";
import type { Call } from "../../model/plan.ts";
import type { Budget } from "../../model/scenario.ts";
import type { Job } from "../../model/session.ts";
import type { Recording } from "../../model/trace.ts";
import { asLoaded, asObservation, asProblem, asRecording, asSamples } from "../replies.ts";
import { callAll } from "../scenarios.ts";
import type { Heartbeat, Opener, Served } from "../thread/serve.ts";
import { type Engine, startEngine } from "./engine/engine.ts";
import { MIB } from "./engine/instance.ts";
import type { Given } from "./engine/values.ts";
import { asSeen, type Machine, OWN_WORK, startMachine } from "./machine.ts";
import { pack } from "./pack.ts";
import { extrasOf, type QuickJSHome } from "./platform.ts";
import { openProject, type Project } from "./source/project.ts";

/** The garbage collector is slow to give back a large engine, so a thread that had one is not kept. */
const KEEP_BELOW_BYTES = 40 * MIB;
/** For making the steps of a recording, which is not the student's work. */
const RECORDING_MS = 200;

export function quickJSSessions(platform: QuickJSHome, { beginCall }: Heartbeat): Opener<undefined> {
  const extras = extrasOf(platform);
  const newEngine = async (): Promise<Engine> =>
    startEngine(await platform.wasm, () => extras.text("guest/driver.js"), platform.hasSmallStack);
  let ready = newEngine();
  let { aroundFirstRun } = platform;
  return async (job: Job) => {
    const engine = await ready;
    const project = openProject(job, platform.openFiles(job.source), extras);
    const machine = startMachine(engine, { project, extras, job }, beginCall);
    const around = aroundFirstRun ?? ((run) => run());
    aroundFirstRun = undefined;
    around(machine.begin);
    return {
      ...requestsTo(machine, project),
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
  };
}

function requestsTo({ request, locate }: Machine, project: Project): Omit<Served, "spentMs" | "close"> {
  const within = (limitMs: number): typeof OWN_WORK => ({ callMs: limitMs, totalMs: limitMs });

  function load(limitMs: number): ReturnType<typeof asLoaded> {
    const run = request("load", [], within(limitMs));
    let problem: Problem | undefined;
    if ("stopped" in run) problem = run.stopped.problem;
    else if (run.reply.problem !== undefined) problem = asProblem(run.reply.problem, locate);
    const survey = request("survey", [Number(problem !== undefined)], OWN_WORK);
    if ("stopped" in survey) return { exports: {}, offered: [], problem: problem ?? survey.stopped.problem };
    return { ...asLoaded(survey.reply, locate), problem };
  }

  /** `run` tells whether the code ended by itself, and with what. */
  function record(watch: Given, run: () => Omit<Recording, "steps">): Recording {
    request("record", [watch], OWN_WORK);
    const ending = run();
    const recorded = request("recorded", [], OWN_WORK);
    if ("stopped" in recorded) return { steps: [], isCut: true };
    const { steps, isCut } = asRecording(recorded.reply, project.locateStep);
    return isCut || ending.isCut ? { steps, isCut: true } : { steps, ...ending };
  }

  function call(calls: Call[], { limitMs, totalMs }: Budget): Observation[] {
    const outcome = request("call", pack(calls), { callMs: limitMs, totalMs });
    if ("stopped" in outcome) return [...(outcome.before as Observation[]), outcome.stopped];
    const seen = asSeen(outcome.reply.seen, locate);
    const isComplete = seen.length === calls.length || seen.at(-1)?.problem !== undefined;
    return isComplete ? seen : [...seen, { problem: { kind: "timeout", detail: "total" } }];
  }

  return {
    inspect: project.inspect,
    run(scenario, budget) {
      const { limitMs, totalMs } = budget;
      if (scenario.record !== undefined) {
        const longer = limitMs + RECORDING_MS;
        const { observation, ...recording } = record(scenario.record.watch ?? "", () => {
          if (scenario.do !== "call") return { isCut: isAtLimit(load(longer).problem) };
          const observation = call(scenario.calls, { limitMs: longer, totalMs: longer }).at(-1);
          return { observation, isCut: isAtLimit(observation?.problem) };
        });
        return { observations: observation ? [observation] : [], ...recording };
      }
      if (scenario.do === "import") return { observations: [], loaded: load(limitMs) };
      if (scenario.do === "read") {
        const outcome = request("read", [scenario.name], within(limitMs));
        return {
          observations: ["stopped" in outcome ? outcome.stopped : asObservation(outcome.reply, locate)],
        };
      }
      if (scenario.do !== "call") throw new Error(`this runtime cannot ${scenario.do}`);
      if (scenario.repeat === undefined) return callAll(scenario, (calls) => call(calls, budget));
      const outcome = request("sample", [scenario.calls[0]?.name, scenario.repeat], {
        callMs: limitMs,
        totalMs,
      });
      const samples =
        "stopped" in outcome
          ? [{ observation: outcome.stopped, count: 1 }]
          : asSamples(outcome.reply, locate);
      return { observations: [], samples };
    },
  };
}

function isAtLimit(problem: Problem | undefined): boolean {
  return /^(timeout|memory|output-limit|stack-overflow|crash)$/.test(problem?.kind ?? "");
}
