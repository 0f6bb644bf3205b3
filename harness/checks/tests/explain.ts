// Finds, among all that a test did, the call of the student's code that it failed on.

import { matches } from "../../compare/values.ts";
import { type Diagnosis, wentAs, withRepair, withTrace } from "../../diagnosis/diagnosis.ts";
import { lineAt } from "../../diagnosis/hints/source.ts";
import type { Probe } from "../../diagnosis/repair/search.ts";
import { callBlame } from "../../diagnosis/trace/calls.ts";
import { isSameValue } from "../../diagnosis/trace/steps.ts";
import type { Execution } from "../../execution/execution.ts";
import { showCall } from "../../languages/show.ts";
import type { Observation } from "../../model/observation.ts";
import type { Failure } from "../../model/report.ts";
import type { Step } from "../../model/trace.ts";
import { entriesOf, findPart, isInstance, isNothing, isTagged, type Value } from "../../model/value.ts";
import type { TestFault } from "./failure.ts";
import type { TestRule } from "./rule.ts";
import { preludeOf, scenarioOf } from "./statements.ts";

/** An assertion calls these itself, to compare and to show. */
const ASSERTING = /\bdef __(eq|ne|repr|hash)__\b/;

/** `indexes` are the tests that its sandbox ran, up to this one. */
export async function explain(
  diagnosis: Diagnosis,
  rule: TestRule,
  indexes: number[],
  { got, wanted }: TestFault,
  seen: Observation,
): Promise<Failure | undefined> {
  const { execution, recorder } = diagnosis;
  const whole = await recorder.alone(scenarioOf(execution, rule, indexes, true), preludeOf(execution), seen);
  if (!wentAs(whole, seen)) return undefined;
  const calls = callsIn(whole.steps).filter(
    ([start]) =>
      seen.problem !== undefined || !ASSERTING.test(lineAt(execution, start?.location)?.code ?? ""),
  );
  const giver = got === undefined ? undefined : calls.findLast((it) => isSameValue(resultOf(it), got));
  const steps = giver ?? calls.at(-1);
  if (steps === undefined) return undefined;
  const recording = { ...whole, steps };
  const call = callOf(execution, steps);
  // A method's state comes from earlier calls, so the last call is the cause only where it gave the value.
  const isSure = giver !== undefined || seen.problem !== undefined || calls.length === 1;
  const failure = { ...diagnosis.failure, call: diagnosis.failure.call ?? (isSure ? call : undefined) };
  const returns = giver === undefined ? undefined : wanted;
  const ending = callBlame(execution, recording, failure, { ...seen, returned: got }, { returns });
  const setter = giver === undefined && got !== undefined ? setterOf(steps, got) : -1;
  // A call that gave nothing was judged by its effects, with which its last line has no more to do than another.
  const isByEffects = !giver && !seen.problem && isNothing(resultOf(steps) ?? null);
  const unplaced = isByEffects && ending ? { to: ending.to } : ending;
  const blame = setter < 0 ? unplaced : { culprit: setter, to: setter };
  // Loading the test file for each edit would take too long, so edits are screened on this one call.
  if (call === undefined || !isSure) return withTrace({ ...diagnosis, failure }, recording, blame) ?? failure;
  const probe: Probe = {
    scenario: { do: "evaluate", statements: [call] },
    passes: ([it]) =>
      it?.returned !== undefined &&
      (returns === undefined ? !isSameValue(it.returned, got) : matches(it.returned, returns)),
  };
  return withRepair({ ...diagnosis, failure }, recording, blame, [probe]);
}

/** The steps of each call that the test itself made. */
function callsIn(steps: Step[]): Step[][] {
  const starts = steps.flatMap(({ entered, depth }, at) =>
    at === 0 || (entered && depth === 1) ? [at] : [],
  );
  return starts.map((from, at) => steps.slice(from, starts[at + 1]));
}

/** The last step that gave a field of an object this value. */
function setterOf(steps: Step[], value: Value): number {
  const fieldsAt = steps.map(({ set = [] }) =>
    set
      .flatMap(([, it]) => (isInstance(it) ? (entriesOf(it) ?? []) : []))
      .flatMap(([key, it]) => (isSameValue(it, value) ? [key] : [])),
  );
  const isNew = (key: Value, at: number): boolean => !fieldsAt.slice(0, at).some((it) => it.includes(key));
  return steps.findLastIndex(({ entered }, at) => !entered && fieldsAt[at]?.some((key) => isNew(key, at)));
}

function resultOf(steps: Step[]): Value | undefined {
  return steps.findLast(({ depth }) => depth === 1)?.returned;
}

/** The call of a plain function, where all of its arguments are known. */
function callOf(execution: Execution, [start]: Step[]): string | undefined {
  const { name } =
    execution.evidence.outline.definitions.find(
      ({ location, isTopLevel, isFunction }) =>
        isTopLevel &&
        isFunction &&
        location.file === start?.location.file &&
        location.cell === start.location.cell &&
        location.line === start.location.line,
    ) ?? {};
  const args = start?.set?.map(([, value]) => value) ?? [];
  const isUnknown = (it: Value): boolean =>
    isInstance(it) || (isTagged(it) && it.is === "cut") || (typeof it === "string" && it.endsWith("…"));
  // The parameters stand for the arguments only where each takes one.
  const isSpread = /\([^)]*(\*|\.\.\.|[({,]\s*[{[])|\(\s*[{[]/.test(
    lineAt(execution, start?.location)?.code ?? "",
  );
  if (name === undefined || !start?.entered || isSpread || findPart(args, isUnknown) !== undefined)
    return undefined;
  return showCall(name, args, execution.language);
}
