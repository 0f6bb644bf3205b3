// The thread in which student code is parsed and run. The session can end it at any moment.
import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { toGraderError } from "../../model/fault.ts";
import type { Loaded, Observation, Sample } from "../../model/observation.ts";
import type { GraderError } from "../../model/report.ts";
import type { Inspection, Job } from "../../model/session.ts";
import { asList, asLoaded, asObservation, asProblem, asSamples } from "../replies.ts";
import { compileEngine, type Engine, startEngine } from "./engine.ts";
import { type Machine, startMachine } from "./machine.ts";
import { openProject } from "./project.ts";

export type Requests = typeof requests;
/** `result` is JSON, which crosses between threads several times faster than objects do. */
export type Answer = { result: string; memoryBytes: number } | { error: GraderError };

export interface ThreadData {
  /** Counts the calls begun, for the session's watchdog. */
  progress: Int32Array;
  gradesOnce: boolean;
  /** Set by the build alone. */
  writesCache?: boolean;
}

const { progress, gradesOnce }: ThreadData = workerData;
// Optimising the engine takes V8 longer than one grading does, so it waits for code that runs long.
// The flag is set this late because Node's own modules lose their code cache once any flag changes.
if (gradesOnce) setFlagsFromString("--wasm-tiering-budget=1000000000");
const wasm = compileEngine();
let open: { engine: Engine; machine: Machine } | undefined;

function machine(): Machine {
  if (open === undefined) throw new Error("no submission is open");
  return open.machine;
}

const requests = {
  async inspect(job: Job): Promise<Inspection> {
    const project = openProject(job);
    const inspection = project.inspect();
    if (inspection.problem === undefined) {
      const engine = await startEngine(await wasm, job.memoryMiB);
      open = { engine, machine: startMachine(engine, project, job, () => Atomics.add(progress, 0, 1)) };
    }
    return inspection;
  },

  load(limitMs: number): Loaded {
    const { request, locate } = machine();
    const run = request("load", [], { callMs: limitMs, totalMs: limitMs });
    const problem =
      "stopped" in run
        ? run.stopped.problem
        : run.reply.problem
          ? asProblem(run.reply.problem, locate)
          : undefined;
    const survey = request("survey", [problem !== undefined], { callMs: 300, totalMs: 300 });
    if ("stopped" in survey) return { exports: {}, offered: [], problem: problem ?? survey.stopped.problem };
    return { ...asLoaded(survey.reply, locate), problem };
  },

  call(packed: string, count: number, callMs: number, totalMs: number): (Observation | null)[] {
    const { request, locate } = machine();
    const outcome = request("call", [packed], { callMs, totalMs });
    if ("stopped" in outcome) return [...outcome.before, outcome.stopped];
    const seen = asList(outcome.reply.seen, (it) => asObservation(it, locate));
    const isComplete = seen.length === count || seen.at(-1)?.problem !== undefined;
    return isComplete ? seen : [...seen, { problem: { kind: "timeout", detail: "total" } }];
  },

  read(name: string, callMs: number): Observation {
    const outcome = machine().request("read", [name], { callMs, totalMs: callMs });
    return "stopped" in outcome ? outcome.stopped : asObservation(outcome.reply, machine().locate);
  },

  sample(name: string, count: number, callMs: number, totalMs: number): Sample[] {
    const outcome = machine().request("sample", [name, count], { callMs, totalMs });
    return "stopped" in outcome
      ? [{ observation: outcome.stopped, count: 1 }]
      : asSamples(outcome.reply, machine().locate);
  },

  close(): void {
    open = undefined;
  },
};

parentPort?.on("message", async ({ name, args }: { name: keyof Requests; args: unknown[] }) => {
  let answer: Answer;
  try {
    const result: unknown = await Reflect.apply(requests[name], requests, args);
    answer = {
      result: JSON.stringify(result ?? null),
      memoryBytes: open?.engine.memory.buffer.byteLength ?? 0,
    };
  } catch (error) {
    answer = { error: toGraderError(error) };
  }
  parentPort?.postMessage(answer);
});
