// The guest driver in its engine, under limits.
import { Disturbance } from "../../model/fault.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { Budget } from "../../model/scenario.ts";
import type { Job } from "../../model/session.ts";
import {
  asList,
  asObservation,
  asText,
  type Fields,
  GarbledReply,
  type Locator,
  parseReply,
} from "../replies.ts";
import type { Engine } from "./engine/engine.ts";
import { STEPS_PER_MS, startMeter } from "./engine/meter.ts";
import { type Given, OutOfMemory } from "./engine/values.ts";
import type { Briefing, Driver } from "./guest/bridge.ts";
import type { Extras } from "./platform.ts";
import { servicesFor } from "./services.ts";
import type { Project } from "./source/project.ts";

/** Code that is able to make recordings takes more steps, even while it makes none. */
const TRACED_FACTOR = 3;
/** A recording ends at a step that takes longer, which spares a hang in a built-in function its second run. */
const MOST_FOR_A_STEP = 50 * STEPS_PER_MS;
/** Without a price, a loop that does little but ask the host would take minutes to reach its limit. */
const STEPS_FOR_A_SERVICE = 50_000;
const STEPS_FOR_A_JOB = 2000;
/** For what the driver does by itself. */
export const OWN_WORK: Budget = { limitMs: 500, totalMs: 500 };

const OUT_OF_MEMORY: Problem = { kind: "memory", detail: "" };
const TIMEOUT: Problem = { kind: "timeout", detail: "call" };

/** A request that was cut short. `before` has an item for each call that had ended by then. */
interface Interruption {
  stopped: Observation & { problem: Problem };
  before: (Observation | null)[];
  /** What `process.exit` was given. */
  exitCode?: number;
}

export type Outcome = { reply: Fields } | Interruption;

export interface Machine {
  locate: Locator;
  /** Tells the driver its job. It comes before any request. */
  begin(): void;
  spentMs(): number;
  progress(): Progress;
  request(method: keyof Driver, args: Given[], budget: Budget): Outcome;
}

export interface Setting {
  project: Project;
  extras: Extras;
  job: Job;
}

/** How far the current request has got. */
export interface Progress {
  /** How many of its calls or statements have begun. */
  call: number;
  /** The work of the latest of them, or else of the request, and all of the session's before that. */
  callMs: number;
  beforeMs: number;
}

export interface Hooks {
  /** The guest starts another call. */
  onCall(): void;
  /** Said every few thousand turns of a loop. A problem stops the code. */
  onInterrupt(progress: Progress): Problem | undefined;
  /** See `guest/watch.ts`. */
  onTurn?(site: string, isFirst: boolean, variables: string): void;
}

export function startMachine(
  engine: Engine,
  { project, extras, job }: Setting,
  { onCall, onInterrupt, onTurn }: Hooks,
): Machine {
  const { values, instance, driver } = engine;
  const stepsPerMs = STEPS_PER_MS * (job.traced ? TRACED_FACTOR : 1);
  const locate: Locator = ({ kind, stack }) => project.locate(asText(stack), kind === "stack-overflow");
  let [callSteps, lastStep, callsBegun, callStart, stepsBefore] = [0, 0, 0, 0, 0];
  let stopped: Problem | undefined;

  const stop = (problem: Problem): undefined => {
    stopped ??= problem;
  };
  const mark = (): Given => {
    if (instance.isExhausted) stop(OUT_OF_MEMORY);
    // A stop takes effect at the next interrupt, and no further call may begin before that.
    if (stopped !== undefined) return 1;
    callsBegun++;
    onCall();
    callStart = meter.allow(callSteps);
    return callStart < lastStep ? undefined : 1;
  };
  const progress = (): Progress => ({
    call: callsBegun,
    callMs: (meter.taken() - callStart) / stepsPerMs,
    beforeMs: (callStart - stepsBefore) / stepsPerMs,
  });
  const shouldStop = (): boolean => {
    if (instance.isExhausted) stop(OUT_OF_MEMORY);
    if (meter.isOverdrawn()) stop(TIMEOUT);
    return stopped !== undefined;
  };
  const drain = (): Given => {
    do meter.charge(STEPS_FOR_A_JOB);
    while (!shouldStop() && values.runJob());
    return stopped && 1;
  };
  const services = servicesFor({
    engine,
    project,
    extras,
    locate,
    stop,
    charge: (steps) => meter.charge(steps),
  });
  engine.admit(
    {
      serve(name, args) {
        if (name === "mark") return mark();
        if (name === "pace") return void meter.allow(Math.min(MOST_FOR_A_STEP, lastStep - meter.taken()));
        if (name === "steps") return meter.taken();
        if (name === "drain") return drain();
        meter.charge(STEPS_FOR_A_SERVICE);
        if (name !== "turn") return services[name](...args);
        return void onTurn?.(args[0] ?? "", args[1] !== "", args[2] ?? "");
      },
      shouldStop() {
        if (!shouldStop()) stopped = onInterrupt(progress());
        return stopped !== undefined;
      },
    },
    job.memoryMiB,
  );
  const meter = startMeter(instance);

  function run(method: keyof Driver, args: Given[], budget: Budget): { reply: Fields } | Problem {
    callSteps = budget.limitMs * stepsPerMs;
    callStart = meter.allow(callSteps);
    lastStep = callStart + budget.totalMs * stepsPerMs;
    [stopped, instance.isExhausted] = [undefined, false];
    try {
      const result = values.invoke(driver, method, args);
      if (instance.isExhausted) stop(OUT_OF_MEMORY);
      if (stopped !== undefined) return stopped;
      if ("thrown" in result) throw new GarbledReply();
      return { reply: parseReply(values.takeText(result.value)) };
    } catch (error) {
      if (instance.isExhausted || error instanceof OutOfMemory) return OUT_OF_MEMORY;
      if (isStackOverflow(error)) return { kind: "stack-overflow", detail: "" };
      if (!(error instanceof GarbledReply || error instanceof WebAssembly.RuntimeError)) throw error;
      return (
        stopped ??
        (meter.isOverdrawn() ? TIMEOUT : { kind: "crash", detail: "the JavaScript engine stopped" })
      );
    }
  }

  /** Adds what was printed, and puts the blame on a wait for input or a flood where they explain it. */
  function explain(problem: Problem, callsEnded: number): Interruption {
    const after = run("aftermath", [], OWN_WORK);
    if (!("reply" in after)) return { stopped: { problem }, before: new Array(callsEnded).fill(null) };
    const { seen, stack, flooded, last } = after.reply;
    const { exitCode, ...effects } = asObservation(last, locate);
    let cause = problem;
    if (stack !== "" && problem.kind !== "input")
      cause = { kind: "input", detail: "", location: locate({ stack }) };
    else if (problem.kind === "timeout" && flooded) cause = { kind: "output-limit", detail: "" };
    const before = asSeen(seen, locate).slice(0, callsEnded);
    return { stopped: { ...effects, problem: cause }, before, exitCode };
  }

  const setup: Briefing = {
    entry: job.entry,
    wanted: job.wanted,
    seed: job.seed,
    outputLimit: job.outputKiB * 1024,
    erratic: job.erratic === true,
  };

  return {
    locate,
    progress,
    begin() {
      if ("kind" in run("begin", [JSON.stringify(setup)], OWN_WORK))
        throw new Error("the driver did not start");
      stepsBefore = meter.taken();
    },
    spentMs: () => (meter.taken() - stepsBefore) / stepsPerMs,
    request(method, args, budget) {
      callsBegun = 0;
      const result = run(method, args, budget);
      if (instance.wasRefused) throw new Disturbance("The machine ran out of memory.");
      return "reply" in result ? result : explain(result, Math.max(callsBegun - 1, 0));
    },
  };
}

/** What the driver has `seen` of some calls. */
export function asSeen(seen: unknown, locate: Locator): Observation[] {
  return asList(seen, (it) => (typeof it === "boolean" ? { returned: it } : asObservation(it, locate)));
}

/** Of the thread's own stack. Firefox calls it "too much recursion". */
function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && /call stack|too much recursion/.test(error.message);
}
