import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import type { QuickJSHandle } from "quickjs-emscripten-core";
import { GraderFault } from "../../model/fault.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { Job } from "../../model/session.ts";
import { packagePath } from "../node/installation.ts";
import {
  asList,
  asObservation,
  asProblem,
  asText,
  type Fields,
  GarbledReply,
  type Locator,
  parseReply,
} from "../replies.ts";
import type { Engine } from "./engine.ts";
import { type Driver, GUEST_ROOT, type Host, LIBRARIES, type Setup } from "./guest/bridge.ts";
import { digestOf, membersOf } from "./node.ts";
import type { Project } from "./project.ts";
import { type Stopwatch, startStopwatch } from "./stopwatch.ts";

export interface Budget {
  callMs: number;
  totalMs: number;
}

/** A request that was cut short. `before` has an item for each call that had ended by then. */
interface Interruption {
  stopped: Observation & { problem: Problem };
  before: (Observation | null)[];
}

export type Outcome = { reply: Fields } | Interruption;

/** The guest driver in its engine, under limits. */
export interface Machine {
  locate: Locator;
  request(method: keyof Driver, args: (string | number | boolean)[], budget: Budget): Outcome;
}

const guestCode = new Map<string, string>();

function readGuestCode(name: string): string {
  if (!guestCode.has(name))
    guestCode.set(name, readFileSync(packagePath("dist/guest", `${name}.js`), "utf8"));
  return guestCode.get(name) ?? "";
}

/** Only parses. Nothing is run. */
function nodeAccepts(code: string): boolean {
  try {
    return Boolean(new Script(code));
  } catch {
    return false;
  }
}

/** `onCall` is told each time that the guest starts another call. */
export function startMachine(engine: Engine, project: Project, job: Job, onCall: () => void): Machine {
  const { context } = engine;
  const locate: Locator = (fields) => project.locate(asText(fields.stack));
  let budget: Budget = { callMs: Infinity, totalMs: Infinity };
  let total: Stopwatch = startStopwatch();
  let deadline = Infinity;
  let current: Stopwatch | undefined;
  let callsBegun = 0;
  let stopped: Problem | undefined;
  /** A fault of ours inside a host function, which the guest would otherwise see as its own error. */
  let fault: { error: unknown } | undefined;

  const mark = (): boolean => {
    // A stop takes effect at the next interrupt, and no further call may begin before that.
    if (stopped !== undefined) return false;
    current = undefined;
    callsBegun++;
    onCall();
    return performance.now() < deadline || total() < budget.totalMs;
  };
  context.runtime.setInterruptHandler(() => {
    // Most calls end before the first interrupt, and so never read a clock.
    current ??= startStopwatch();
    if (engine.exhausted) stopped ??= { kind: "memory", detail: "" };
    if (current() > budget.callMs) stopped ??= { kind: "timeout", detail: "call" };
    return stopped !== undefined || fault !== undefined;
  });

  const evaluateOurs = (name: string): QuickJSHandle =>
    context.unwrapResult(context.evalCode(readGuestCode(name), name));
  const stop = (problem: Problem): undefined => {
    stopped ??= problem;
  };
  const compile = (path: string, fully = false): QuickJSHandle | undefined => {
    const compiled = project.compile(path, fully);
    if ("kind" in compiled) return stop(compiled);
    const result = context.evalCode(compiled.code, `${GUEST_ROOT}/${path}`, { type: "global" });
    if (result.error === undefined) return result.value;
    if (engine.exhausted) return stop({ kind: "memory", detail: "" });
    if (!fully) return compile(path, true);
    const { message = "", stack = "" } = context.dump(result.error);
    if (nodeAccepts(compiled.code)) {
      throw new GraderFault(
        "internal",
        `${path} is valid, but nimgrade's JavaScript engine cannot compile it (${message}).`,
      );
    }
    return stop({ kind: "syntax-error", detail: message, location: project.locate(stack) });
  };
  const functions: Record<
    Exclude<keyof Host, "mark">,
    (...args: string[]) => QuickJSHandle | string | undefined
  > = {
    stop: (json = "") => stop(asProblem(parseReply(json), locate)),
    resolve: (from = "", specifier = "") => JSON.stringify(project.resolve(from, specifier)),
    compile: (path = "") => compile(path),
    library: (name) => (LIBRARIES.some((known) => known === name) ? evaluateOurs(name ?? "") : undefined),
    read: (path = "") => project.read(path),
    members: (module = "") => JSON.stringify(membersOf(module)),
    digest: (algorithm = "", data = "") => digestOf(algorithm, data),
    drain: () => void context.runtime.executePendingJobs(),
  };

  const toHandle = (value: QuickJSHandle | string | number | boolean | undefined): QuickJSHandle => {
    if (typeof value === "string") return context.newString(value);
    if (typeof value === "number") return context.newNumber(value);
    if (typeof value === "boolean") return value ? context.true : context.false;
    return value ?? context.undefined;
  };
  const host = context.newObject();
  context.setProp(host, "mark", engine.newSignal(mark));
  for (const [name, action] of Object.entries(functions)) {
    const guarded = (...args: QuickJSHandle[]): QuickJSHandle => {
      try {
        return toHandle(action(...args.map((arg) => context.getString(arg))));
      } catch (error) {
        // With its stack or memory used up, or its built-ins replaced, the guest cannot run our code either.
        if (name === "library") throw error;
        fault ??= { error };
        return context.undefined;
      }
    };
    context.setProp(host, name, context.newFunction(name, guarded));
  }
  const setup: Setup = {
    entry: job.entry,
    wanted: job.wanted,
    seed: job.seed,
    outputLimit: job.outputKiB * 1024,
  };
  const start = context.getProp(evaluateOurs("driver"), "start");
  const driver = context.unwrapResult(
    context.callFunction(start, context.undefined, host, toHandle(JSON.stringify(setup))),
  );

  function run(
    method: keyof Driver,
    args: (string | number | boolean)[],
    allowed: Budget,
  ): { reply: Fields } | Problem {
    [budget, total, deadline, stopped] = [
      allowed,
      startStopwatch(),
      performance.now() + allowed.totalMs,
      undefined,
    ];
    [current, engine.exhausted] = [undefined, false];
    try {
      const result = context.callFunction(context.getProp(driver, method), driver, args.map(toHandle));
      if (fault !== undefined) throw fault.error;
      if (stopped !== undefined) return stopped;
      if (result.error !== undefined) throw new GarbledReply();
      return { reply: parseReply(context.getString(result.value)) };
    } catch (error) {
      fault = undefined;
      if (engine.exhausted) return { kind: "memory", detail: "" };
      if (error instanceof RangeError && /call stack/.test(error.message))
        return { kind: "stack-overflow", detail: "" };
      if (error instanceof GarbledReply || error instanceof WebAssembly.RuntimeError) {
        return stopped ?? { kind: "crash", detail: "the JavaScript engine stopped" };
      }
      throw error;
    }
  }

  /** Adds what was printed, and puts the blame on a wait for input or a flood where they explain it. */
  function explain(problem: Problem, callsEnded: number): Interruption {
    const after = run("aftermath", [], { callMs: 500, totalMs: 500 });
    if (!("reply" in after)) return { stopped: { problem }, before: new Array(callsEnded).fill(null) };
    const { seen, stack, flooded, ...printed } = after.reply;
    const { stdout, stderr } = asObservation({ ...printed, returned: null }, locate);
    let cause = problem;
    if (stack !== "") cause = { kind: "input", detail: "", location: locate({ stack }) };
    else if (problem.kind === "timeout" && flooded) cause = { kind: "output-limit", detail: "" };
    const before = asList(seen, (it) => asObservation(it, locate)).slice(0, callsEnded);
    return { stopped: { problem: cause, stdout, stderr }, before };
  }

  return {
    locate,
    request(method, args, allowed) {
      callsBegun = 0;
      const result = run(method, args, allowed);
      return "reply" in result
        ? result
        : explain(result, method === "call" ? Math.max(callsBegun - 1, 0) : 0);
    },
  };
}
