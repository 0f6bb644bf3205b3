// What can be wrong with one call, aspect by aspect.
import { dialectOf } from "../../model/language.ts";
import { type Leeway, matches } from "../../model/likeness.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { Aspect, PlannedCall, Run } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import type { Failure } from "../../model/report.ts";
import { isTagged, type Value } from "../../model/value.ts";
import { showPair } from "./contrast.ts";
import { compareOutput } from "./output.ts";
import { problemFailure } from "./problem.ts";
import { describeType, show, showCall } from "./show.ts";
import { spell, type Trial } from "./trial.ts";

/** One call as it was planned and as it went. */
export interface Exchange {
  run: Run;
  call: PlannedCall;
  seen: Observation;
}

/** Says what is wrong, if anything is. The words are put together only for the failure that is shown. */
export type Inspector = (exchange: Exchange, trial: Trial) => (() => Failure) | undefined;

/** These come of a slip or of unwritten code, so they never count as the error that a check asks for. */
const SLIPS = ["NameError", "ReferenceError", "NotImplementedError"];

export function callText(trial: Trial, call: PlannedCall): string {
  return showCall(spell(trial, call.name), call.args, trial.language);
}

/** A problem of a call, unless the call was meant to throw and did. */
export function unaskedProblem(
  call: PlannedCall | undefined,
  seen: Observation | null | undefined,
): Problem | undefined {
  return call?.raises !== undefined && seen?.problem?.kind === "exception" ? undefined : seen?.problem;
}

export function isMistypedBoolean({ call, seen }: Exchange): boolean {
  return (
    typeof call.returns === "boolean" && seen.returned !== undefined && typeof seen.returned !== "boolean"
  );
}

const usualOutputOf = remembered((prints: string[][]) => ({
  text: prints.map((spellings) => `${spellings.at(-1)}\n`).join(""),
}));

/** It did exactly what the reference did and nothing else, so that none of the `EXAMINERS` would object. */
export function isPlainlyRight({ returns, prints, leaves, raises }: PlannedCall, seen: Observation): boolean {
  const { returned, stdout, problem, changed, sameAs } = seen;
  if ((leaves ?? raises ?? problem ?? changed ?? sameAs) !== undefined) return false;
  if (prints !== undefined && stdout !== usualOutputOf(prints).text) return false;
  if (returns === undefined || returned === returns) return true;
  return (
    Array.isArray(returns) &&
    Array.isArray(returned) &&
    returned.length === returns.length &&
    returned.every((item, index) => item === returns[index])
  );
}

/** Whether some check is there to tell that a result of this run is no real boolean. */
function hasBooleanCheck({ plan }: Trial, { id }: Run): boolean {
  return plan.checks.some(
    ({ rule }) => rule.kind === "calls" && rule.aspects.includes("boolean") && rule.runs.includes(id),
  );
}

function leewayOf({ plan, language }: Trial, { tolerance, anyOrder }: Run): Leeway {
  const dialect = dialectOf(language);
  const isForeign = plan.dialect !== undefined && plan.dialect !== dialect;
  return {
    tolerance,
    anyOrder,
    tuplesAreLists: isForeign || dialect === "script",
    nullIsUndefined: isForeign || dialect === "python",
  };
}

/** An expected value as this student would write it. */
function translated(value: Value, trial: Trial): Value {
  if (Array.isArray(value)) return value.map((it) => translated(it, trial));
  if (!isTagged(value)) return value;
  const isPython = dialectOf(trial.language) === "python";
  if (value.is === "undefined" && isPython) return null;
  if (value.is === "tuple" && !isPython) return translated(value.items, trial);
  if (value.is !== "keyed") return value;
  const entries = value.entries.map(([key, item]): [Value, Value] => [key, translated(item, trial)]);
  return { is: "keyed", type: isPython ? "dict" : "Object", entries };
}

function wrongValue(returns: Value, returned: Value, trial: Trial, leeway: Leeway): Failure {
  const expected = translated(returns, trial);
  const [wanted, got] = [describeType(expected, trial.language), describeType(returned, trial.language)];
  const pair = showPair(expected, returned, trial.language, (a, b) => matches(a, b, leeway));
  const areRecords = [expected, returned].every((it) => isTagged(it) && it.is === "keyed");
  return wanted === got || areRecords
    ? { kind: "wrong-value", message: "The call returned the wrong value.", ...pair }
    : { kind: "wrong-type", message: `The call returned ${got}, not ${wanted}.`, ...pair };
}

const examineError: Inspector = ({ call, seen: { problem, returned = null } }, trial) => {
  const named = call.raises?.[dialectOf(trial.language)];
  const types = problem?.types ?? [];
  const isRight = named === undefined ? !types.some((type) => SLIPS.includes(type)) : types.includes(named);
  if (problem?.kind === "exception" && isRight) return undefined;
  const expected = named ?? "an error";
  if (problem !== undefined)
    return () => ({
      ...problemFailure(trial, problem, "The call"),
      expected,
      actual: types[0] ?? "(no result)",
    });
  return () => ({
    kind: "wrong-value",
    message: "The call returned, but it should have stopped with an error.",
    expected,
    actual: show(returned, trial.language),
  });
};

const examineAnswer: Inspector = (exchange, trial) => {
  const { run, call, seen } = exchange;
  if (call.raises !== undefined) return examineError(exchange, trial);
  const { returns, prints, leaves } = call;
  const { problem, returned = null, stdout = "", changed = call.args } = seen;
  if (problem !== undefined) {
    return () => ({
      ...problemFailure(trial, problem, "The call"),
      ...(returns !== undefined && {
        expected: show(translated(returns, trial), trial.language),
        actual: "(no result)",
      }),
    });
  }
  if (returns !== undefined && returned !== returns && !matches(returned, returns, leewayOf(trial, run))) {
    const isLeftToAnother = isMistypedBoolean(exchange) && hasBooleanCheck(trial, run);
    if (!isLeftToAnother) return () => wrongValue(returns, returned, trial, leewayOf(trial, run));
  }
  const index = leaves?.findIndex((it, i) => !matches(changed[i] ?? null, it, leewayOf(trial, run))) ?? -1;
  if (index >= 0) {
    return () => ({
      kind: "wrong-value",
      message: `The call should change the ${nounOf(call.args[index])} that it is given. Here is what it held afterwards.`,
      ...showPair(translated(leaves?.[index] ?? null, trial), changed[index] ?? null, trial.language),
    });
  }
  const difference =
    prints && compareOutput(prints, call.endsOpen ? stdout.replace(/(?<=[^\n])$/, "\n") : stdout);
  return difference && (() => difference);
};

/** A word for something that can be changed, which fits in every language. */
function nounOf(value: Value | undefined): string {
  if (value === undefined || !isTagged(value)) return "list";
  return value.is === "keyed" ? "record" : value.is;
}

export const EXAMINERS: Record<Aspect, Inspector> = {
  answer: examineAnswer,
  boolean(exchange, { language }) {
    if (!isMistypedBoolean(exchange)) return undefined;
    const { returned = null } = exchange.seen;
    return () => ({
      kind: "wrong-type",
      message: `The call returned ${describeType(returned, language)}, not ${show(true, language)} or ${show(false, language)}.`,
      ...showPair(exchange.call.returns ?? null, returned, language),
    });
  },
  unchanged({ call, seen: { changed } }, trial) {
    if (changed === undefined) return undefined;
    return () => {
      const differs = (arg: Value, i: number): boolean =>
        !matches(changed[i] ?? null, arg, { tuplesAreLists: true });
      const index = Math.max(0, call.args.findIndex(differs));
      const noun = nounOf(call.args[index]);
      return {
        kind: "changed-input",
        message: `The call changed the ${noun} that it was given. Here is that ${noun} afterwards.`,
        ...showPair(translated(call.args[index] ?? null, trial), changed[index] ?? null, trial.language),
      };
    };
  },
  fresh({ run, call, seen: { sameAs } }, trial) {
    if (sameAs === undefined || call.returns === undefined) return undefined;
    const earlier = sameAs === "argument" ? undefined : run.calls[sameAs];
    const noun = nounOf(call.returns);
    return () => ({
      kind: "shared-result",
      message: `The call returned the very ${noun} that ${earlier ? `an earlier call returned, ${callText(trial, earlier)}` : "it was given"}. Changing one would change the other.`,
      expected: `a new ${noun}`,
      actual: `the same ${noun} again`,
    });
  },
};
