// The thread in which student code is parsed and run. The session can end it at any moment.
import { setFlagsFromString } from "node:v8";
import type { Loaded, Observation, Sample } from "../../model/observation.ts";
import type { Inspection, Job } from "../../model/session.ts";
import { asList, asLoaded, asObservation, asProblem, asSamples } from "../replies.ts";
import { nodePort } from "../thread/node.ts";
import { serveSessions } from "../thread/serve.ts";
import { compileEngine, type Engine, startEngine } from "./engine.ts";
import { type Machine, startMachine } from "./machine.ts";
import { pack } from "./pack.ts";
import { openProject } from "./project.ts";
import { startStopwatch } from "./stopwatch.ts";

export interface ThreadSetup {
  gradesOnce: boolean;
}

/** The garbage collector is slow to give back a large engine, so a thread that had one is not kept. */
const KEEP_BELOW_BYTES = 40 * 1024 * 1024;

const wasm = compileEngine();
let open: { engine: Engine; machine: Machine } | undefined;

function machine(): Machine {
  if (open === undefined) throw new Error("no submission is open");
  return open.machine;
}

const requests = {
  async inspect(job: Job, beginCall: () => void): Promise<Inspection> {
    const project = openProject(job);
    const inspection = project.inspect();
    if (inspection.problem === undefined) {
      const engine = await startEngine(await wasm, job.memoryMiB);
      open = { engine, machine: startMachine(engine, project, job, beginCall) };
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

serveSessions(nodePort(), ({ gradesOnce }: ThreadSetup, { beginCall }) => {
  if (gradesOnce) setFlagsFromString("--wasm-tiering-budget=1000000000");
  return (job) => {
    let spentMs = 0;
    const timed = <T>(work: () => T): T => {
      const elapsed = startStopwatch();
      const result = work();
      spentMs += elapsed();
      return result;
    };
    return {
      get spentMs() {
        return spentMs;
      },
      get isWornOut() {
        return (open?.engine.memory.buffer.byteLength ?? 0) > KEEP_BELOW_BYTES;
      },
      inspect: () => requests.inspect(job, beginCall),
      load: (limitMs) => timed(() => requests.load(limitMs)),
      call: (calls, limitMs, totalMs) =>
        timed(() => requests.call(pack(calls), calls.length, limitMs, totalMs)),
      read: (name, limitMs) => timed(() => requests.read(name, limitMs)),
      sample: (...args) => timed(() => requests.sample(...args)),
      close: requests.close,
    };
  };
});
