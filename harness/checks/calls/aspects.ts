// What can be wrong with one call, aspect by aspect.

import { showPair } from "../../compare/contrast.ts";
import { compareDialogue } from "../../compare/dialogue.ts";
import { compareFiles } from "../../compare/files.ts";
import { residueOf } from "../../compare/numbers.ts";
import { compareOutput } from "../../compare/output.ts";
import { type Leeway, matches } from "../../compare/values.ts";
import { type Execution, isForeign, spell } from "../../execution/execution.ts";
import { problemFailure } from "../../execution/problem.ts";
import { profileOf } from "../../languages/profile.ts";
import { describeType, show, showCall } from "../../languages/show.ts";
import { dialectOf } from "../../model/language.ts";
import { numberOf } from "../../model/number.ts";
import type { Observation } from "../../model/observation.ts";
import type { Plan, PlannedCall, Run } from "../../model/plan.ts";
import { remembered } from "../../model/remembered.ts";
import type { Failure } from "../../model/report.ts";
import { plural } from "../../model/text.ts";
import { isTagged, type Value } from "../../model/value.ts";
import { examineAccepted } from "./accept.ts";
import { answersOf } from "./answers.ts";
import { examineError } from "./errors.ts";
import { type Aspect, type Exchange, type Inspector, isCallRule } from "./options.ts";
import { examineWork } from "./work.ts";

export function callText(execution: Execution, call: PlannedCall): string {
  return showCall(spell(execution, call.name), call.args, execution.language);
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
export function isPlainlyRight(call: PlannedCall, seen: Observation): boolean {
  const { returns, prints, leaves, raises, dialogue, writes, example, steps } = call;
  const { returned, stdout, problem, changed, sameAs } = seen;
  if ((leaves ?? raises ?? dialogue ?? writes ?? steps ?? problem ?? changed ?? sameAs) !== undefined)
    return false;
  if (example !== undefined) return false;
  if (prints !== undefined && stdout !== usualOutputOf(prints).text) return false;
  if (returns === undefined || returned === returns) return true;
  return (
    Array.isArray(returns) &&
    Array.isArray(returned) &&
    returned.length === returns.length &&
    returned.every((item, index) => item === returns[index])
  );
}

/** The runs for which some check is there to tell that a result is no real boolean. */
const checkedForBooleans = remembered(
  ({ checks }: Plan) =>
    new Set(
      checks.flatMap(({ rule }) => (isCallRule(rule) && rule.aspects.includes("boolean") ? rule.runs : [])),
    ),
);

/** An answer that may be all noise gives no scale to the others. */
const scaleOf = remembered(({ calls }: Run) => ({
  residue: residueOf(answersOf(calls.filter(({ noise }) => noise === undefined))),
}));

function leewayOf({ plan, language }: Execution, { run, call }: Exchange): Leeway {
  const dialect = dialectOf(language);
  const isOther = isForeign({ plan, language });
  const { tolerance, anyOrder, inOrder } = run;
  return {
    ...scaleOf(run),
    noise: call.noise,
    tolerance,
    anyOrder,
    inOrder,
    tuplesAreLists: isOther || !profileOf(dialect).hasTuples,
    nullIsUndefined: isOther || !profileOf(dialect).hasUndefined,
  };
}

/** An expected value as this student's language would hold it. */
function describeExpected(value: Value, { language }: Execution): string {
  const type = profileOf(language).recordType;
  return describeType(isTagged(value) && value.is === "keyed" ? { ...value, type } : value, language);
}

function wrongValue(expected: Value, returned: Value, execution: Execution, leeway: Leeway): Failure {
  const [wanted, got] = [describeExpected(expected, execution), describeType(returned, execution.language)];
  const pair = showPair(expected, returned, execution.language, (a, b) => matches(a, b, leeway));
  const areRecords = [expected, returned].every((it) => isTagged(it) && it.is === "keyed");
  if (wanted !== got && !areRecords)
    return { kind: "wrong-type", message: `The call returned ${got}, not ${wanted}.`, ...pair };
  let message = "The call returned the wrong value.";
  if (leeway.inOrder && matches(returned, expected, { ...leeway, inOrder: false }))
    message = "The call returned the right keys and values, but the keys are in the wrong order.";
  const exact = isTagged(expected) && expected.is === "bigint" ? numberOf(expected) : undefined;
  if (typeof returned === "number" && exact !== undefined && matches(returned, exact))
    message = "The call returned a float, which cannot hold so large a whole number exactly.";
  return { kind: "wrong-value", message, ...pair };
}

const examineProblem: Inspector = ({ call: { returns, input }, seen: { problem } }, execution) =>
  problem &&
  (() => ({
    ...problemFailure(execution, problem, "The call"),
    ...(problem.kind === "input" &&
      input && {
        message: `The call asked for more input than the ${plural(input.length, "line")} that it is given.`,
      }),
    ...(returns !== undefined && { expected: show(returns, execution.language), actual: "(no result)" }),
  }));

const examineResult: Inspector = (exchange, execution) => {
  const [{ returns }, { returned = null }] = [exchange.call, exchange.seen];
  if (returns === undefined || returned === returns) return undefined;
  if (isMistypedBoolean(exchange) && checkedForBooleans(execution.plan).has(exchange.run.id))
    return undefined;
  const leeway = leewayOf(execution, exchange);
  return matches(returned, returns, leeway)
    ? undefined
    : () => wrongValue(returns, returned, execution, leeway);
};

const examineArguments: Inspector = (exchange, execution) => {
  const { leaves = [], args } = exchange.call;
  const { changed = args } = exchange.seen;
  const index = leaves.findIndex((it, i) => !matches(changed[i] ?? null, it, leewayOf(execution, exchange)));
  if (index < 0) return undefined;
  return () => ({
    kind: "wrong-value",
    message: `The call should change the ${nounOf(args[index])} that it is given. Here is what it held afterwards.`,
    ...showPair(leaves[index] ?? null, changed[index] ?? null, execution.language),
  });
};

const examineWriting: Inspector = (
  { run, call: { prints, endsOpen, dialogue, files = {}, writes }, seen },
  execution,
) => {
  const leeway = { isForeign: isForeign(execution) };
  const { stdout = "", written = {} } = seen;
  const failure =
    (prints && compareOutput(prints, endsOpen ? stdout.replace(/(?<=[^\n])$/, "\n") : stdout)) ??
    (dialogue &&
      compareDialogue(
        dialogue,
        seen,
        leeway,
        run.calls.flatMap((it) => it.dialogue ?? []),
      )) ??
    (writes && compareFiles(files, writes, written, leeway));
  return failure && (() => failure);
};

const examineAnswer: Inspector = (exchange, execution) =>
  exchange.call.raises !== undefined
    ? examineError(exchange, execution)
    : (examineProblem(exchange, execution) ??
      examineResult(exchange, execution) ??
      examineAccepted(exchange, execution) ??
      examineArguments(exchange, execution) ??
      examineWriting(exchange, execution) ??
      examineWork(exchange, execution));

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
        message: `The call changed the ${noun} that it was given.`,
        ...showPair(call.args[index] ?? null, changed[index] ?? null, execution.language),
      };
    };
  },
  fresh({ run, call, seen: { sameAs } }, execution) {
    const result = call.returns ?? call.example;
    if (sameAs === undefined || result === undefined) return undefined;
    const earlier = sameAs === "argument" ? undefined : run.calls[sameAs];
    const noun = nounOf(result);
    return () => ({
      kind: "shared-result",
      message: `The call returned the very ${noun} that ${earlier ? `an earlier call returned, ${callText(execution, earlier)}` : "it was given"}. Changing one would change the other.`,
      expected: `a new ${noun}`,
      actual: `the same ${noun} again`,
    });
  },
};
