// What the guest may ask of the host. None of it has an effect outside, or tells anything of the machine.
import { GraderFault } from "../../model/fault.ts";
import type { Problem } from "../../model/observation.ts";
import { seededRandom } from "../../model/random.ts";
import { asProblem, type Locator, parseReply } from "../replies.ts";
import type { Engine } from "./engine/engine.ts";
import type { Given } from "./engine/values.ts";
import { CHANCE_LOT, GUEST_ROOT, type HostFunctions, LIBRARIES } from "./guest/bridge.ts";
import { intlService } from "./intl.ts";
import type { Extras } from "./platform.ts";
import type { Project } from "./source/project.ts";
import { compileStatement } from "./source/statement.ts";

export type Services = Record<
  Exclude<keyof HostFunctions, "mark" | "pace" | "steps" | "drain" | "turn">,
  (...args: string[]) => Given
>;

export interface Workshop {
  engine: Engine;
  project: Project;
  extras: Extras;
  locate: Locator;
  /** Ends the current request with this problem. */
  stop(problem: Problem): undefined;
  /** Counts these steps for work that the host does. */
  charge(steps: number): void;
}

export function servicesFor({ engine, project, extras, locate, stop, charge }: Workshop): Services {
  const { values, instance } = engine;

  function compile(path: string, fully: boolean): Given {
    const compiled = project.compile(path, fully);
    if ("kind" in compiled) return stop(compiled);
    const result = values.evaluate(compiled.code, `${GUEST_ROOT}/${path}`);
    if ("value" in result) return result.value;
    if (instance.isExhausted) return stop({ kind: "memory", detail: "" });
    if (!fully) return compile(path, true);
    const [message = "", stack = ""] = ["message", "stack"].map((key) =>
      values.takeText(values.get(result.thrown, key)),
    );
    if (message === "stack overflow") return stop({ kind: "stack-overflow", detail: "" });
    if (!hostAccepts(compiled.code))
      return stop({ kind: "syntax-error", detail: message, location: project.locate(stack) });
    throw new GraderFault(
      "internal",
      `${path} is valid, but nimgrade's JavaScript engine cannot compile it (${message}).`,
    );
  }

  return {
    stop: (json = "") => stop(asProblem(parseReply(json), locate)),
    resolve: (from = "", specifier = "") => JSON.stringify(project.resolve(from, specifier)),
    compile: (path = "") => compile(path, false),
    statement(text = "") {
      const compiled = compileStatement(text);
      if ("kind" in compiled) return stop(compiled);
      const result = values.evaluate(compiled.code, "statement");
      if ("value" in result) return result.value;
      return stop({ kind: "syntax-error", detail: values.takeText(values.get(result.thrown, "message")) });
    },
    library(name) {
      const known = LIBRARIES.find((it) => it === name);
      const result = known && values.evaluate(extras.text(`guest/${known}.js`), known);
      // With its stack or memory used up, or its built-ins replaced, the guest cannot run our code either.
      return result && ("value" in result ? result.value : values.raise(result.thrown));
    },
    read: (path = "") => JSON.stringify(project.read(path) ?? null),
    list: (path = "") => JSON.stringify(project.list(path) ?? null),
    intl: intlService(charge),
    callee: (stack = "") => project.calleeAt(stack),
    digest: (algorithm = "", data = "") => extras.digests().digestOf(algorithm, data),
    chance(seed, lot) {
      const random = seededRandom(Number(seed), Number(lot) * CHANCE_LOT);
      const numbers = new Float64Array(CHANCE_LOT);
      for (let index = 0; index < CHANCE_LOT; index++) numbers[index] = random();
      return numbers;
    },
  };
}

/** Only parses: the function is never called. */
function hostAccepts(code: string): boolean {
  try {
    return Boolean(new Function(code));
  } catch {
    return false;
  }
}
