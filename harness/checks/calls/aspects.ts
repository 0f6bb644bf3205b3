// What can be wrong with one call, aspect by aspect.

import { showPair } from "../../compare/contrast.ts";
import { compareOutput } from "../../compare/output.ts";
import { type Leeway, matches } from "../../compare/values.ts";
import { type Execution, spell } from "../../execution/execution.ts";
import { problemFailure } from "../../execution/problem.ts";
import { describeType, show, showCall } from "../../languages/show.ts";
import { dialectOf } from "../../model/language.ts";
import type { Observation, Problem } from "../../model/observation.ts";
import type { PlannedCall, Run } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import type { Failure } from "../../model/report.ts";
import { isTagged, type Value } from "../../model/value.ts";
import { type Aspect, isCallRule } from "./options.ts";

/** One call as it was planned and as it went. */
export interface Exchange {
  run: Run;
  call: PlannedCall;
  seen: Observation;
}

/** Says what is wrong, if anything is. The words are put together only for the failure that is shown. */
export type Inspector = (exchange: Exchange, execution: Execution) => (() => Failure) | undefined;

/** These come of a slip or of unwritten code, so they never count as the error that a check asks for. */
const SLIPS = ["NameError", "ReferenceError", "NotImplementedError"];

export function callText(execution: Execution, call: PlannedCall): string {
  return showCall(spell(execution, call.name), call.args, execution.language);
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
function hasBooleanCheck({ plan }: Execution, { id }: Run): boolean {
  return plan.checks.some(
    ({ rule }) => isCallRule(rule) && rule.aspects.includes("boolean") && rule.runs.includes(id),
  );
}

function leewayOf({ plan, language }: Execution, { tolerance, anyOrder }: Run): Leeway {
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
function translated(value: Value, execution: Execution): Value {
  if (Array.isArray(value)) return value.map((it) => translated(it, execution));
  if (!isTagged(value)) return value;
  const isPython = dialectOf(execution.language) === "python";
  if (value.is === "undefined" && isPython) return null;
  if (value.is === "tuple" && !isPython) return translated(value.items, execution);
  if (value.is !== "keyed") return value;
  const entries = value.entries.map(([key, item]): [Value, Value] => [key, translated(item, execution)]);
  return { is: "keyed", type: isPython ? "dict" : "Object", entries };
}

function wrongValue(returns: Value, returned: Value, execution: Execution, leeway: Leeway): Failure {
  const expected = translated(returns, execution);
  const [wanted, got] = [
    describeType(expected, execution.language),
    describeType(returned, execution.language),
  ];
  const pair = showPair(expected, returned, execution.language, (a, b) => matches(a, b, leeway));
  const areRecords = [expected, returned].every((it) => isTagged(it) && it.is === "keyed");
  return wanted === got || areRecords
    ? { kind: "wrong-value", message: "The call returned the wrong value.", ...pair }
    : { kind: "wrong-type", message: `The call returned ${got}, not ${wanted}.`, ...pair };
}

const examineError: Inspector = ({ call, seen: { problem, returned = null } }, execution) => {
  const named = call.raises?.[dialectOf(execution.language)];
  const types = problem?.types ?? [];
  const isRight = named === undefined ? !types.some((type) => SLIPS.includes(type)) : types.includes(named);
  if (problem?.kind === "exception" && isRight) return undefined;
  const expected = named ?? "an error";
  if (problem !== undefined)
    return () => ({
      ...problemFailure(execution, problem, "The call"),
      expected,
      actual: types[0] ?? "(no result)",
    });
  return () => ({
    kind: "wrong-value",
    message: "The call returned, but it should have stopped with an error.",
    expected,
    actual: show(returned, execution.language),
  });
};

const examineAnswer: Inspector = (exchange, execution) => {
  const { run, call, seen } = exchange;
  if (call.raises !== undefined) return examineError(exchange, execution);
  const { returns, prints, leaves } = call;
  const { problem, returned = null, stdout = "", changed = call.args } = seen;
  if (problem !== undefined) {
    return () => ({
      ...problemFailure(execution, problem, "The call"),
      ...(returns !== undefined && {
        expected: show(translated(returns, execution), execution.language),
        actual: "(no result)",
      }),
    });
  }
  if (
    returns !== undefined &&
    returned !== returns &&
    !matches(returned, returns, leewayOf(execution, run))
  ) {
    const isLeftToAnother = isMistypedBoolean(exchange) && hasBooleanCheck(execution, run);
    if (!isLeftToAnother) return () => wrongValue(returns, returned, execution, leewayOf(execution, run));
  }
  const index =
    leaves?.findIndex((it, i) => !matches(changed[i] ?? null, it, leewayOf(execution, run))) ?? -1;
  if (index >= 0) {
    return () => ({
      kind: "wrong-value",
      message: `The call should change the ${nounOf(call.args[index])} that it is given. Here is what it held afterwards.`,
      ...showPair(translated(leaves?.[index] ?? null, execution), changed[index] ?? null, execution.language),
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
  unchanged({ call, seen: { changed } }, execution) {
    if (changed === undefined) return undefined;
    return () => {
      const differs = (arg: Value, i: number): boolean =>
        !matches(changed[i] ?? null, arg, { tuplesAreLists: true });
      const index = Math.max(0, call.args.findIndex(differs));
      const noun = nounOf(call.args[index]);
      return {
        kind: "changed-input",
        message: `The call changed the ${noun} that it was given. Here is that ${noun} afterwards.`,
        ...showPair(
          translated(call.args[index] ?? null, execution),
          changed[index] ?? null,
          execution.language,
        ),
      };
    };
  },
  fresh({ run, call, seen: { sameAs } }, execution) {
    if (sameAs === undefined || call.returns === undefined) return undefined;
    const earlier = sameAs === "argument" ? undefined : run.calls[sameAs];
    const noun = nounOf(call.returns);
    return () => ({
      kind: "shared-result",
      message: `The call returned the very ${noun} that ${earlier ? `an earlier call returned, ${callText(execution, earlier)}` : "it was given"}. Changing one would change the other.`,
      expected: `a new ${noun}`,
      actual: `the same ${noun} again`,
    });
  },
};
