// Chooses a failure's hint, from those of its assignment and those of its language.

import { type Execution, fillIn } from "../../execution/execution.ts";
import { codeFrame } from "../../execution/frame.ts";
import type { Fault, Origin } from "../../execution/origin.ts";
import type { Hint, Symptom } from "../../model/hint.ts";
import { dialectOf } from "../../model/language.ts";
import type { Failure } from "../../model/report.ts";
import type { Step } from "../../model/trace.ts";
import { findMistake, rulesOf, suspectsOf } from "./find.ts";
import type { Diagnostic } from "./rule.ts";
import { linesHolding } from "./source.ts";

/** The first of the check's own hints that fits. */
export function ownHint(
  execution: Execution,
  checkId: string,
  { failure, origin, symptom }: Fault,
): Hint | undefined {
  if (symptom === undefined || execution.assignment.hints[checkId] === undefined) return undefined;
  const whole: Symptom = {
    kind: failure.kind,
    language: execution.language,
    code: linesHolding(execution, origin ? suspectsOf(execution, origin) : [])
      .map(({ code }) => code)
      .join("\n"),
    witnesses: [],
    values: [],
    extra: [],
    missing: [],
    ...symptom,
  };
  const isChanged = execution.plan.checks.some(({ id, isChanged }) => id === checkId && isChanged);
  return execution.assignment.hints[checkId]?.find(
    (it) => (it.isGeneral || !isChanged) && quietly(() => it.when(whole)),
  );
}

/** If looking for a hint trips over what a student wrote or returned, the report stands without it. */
function quietly<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** A slip that is there in the code says more than a guess from the results, so it comes before `own`. */
export function withHint(execution: Execution, { failure, origin }: Fault, own: Hint | undefined): Failure {
  const found = origin && quietly(() => findMistake(execution, failure, origin));
  if (own !== undefined && (found === undefined || found.isVague)) {
    const question =
      typeof own.question === "string" ? own.question : own.question[dialectOf(execution.language)];
    const hintTitle = own.title && fillIn(execution, own.title);
    return { ...failure, hint: fillIn(execution, question), hintId: own.id, hintTitle };
  }
  return found === undefined ? failure : withDiagnostic(execution, failure, found);
}

/** A failure with what its recording shows, if that says more than the hint that it has. */
export function withRecordedHint(
  execution: Execution,
  failure: Failure,
  origin: Origin,
  steps: Step[],
): Failure | undefined {
  const found = quietly(() => findMistake(execution, failure, origin, steps));
  const current = rulesOf(execution.language).find(({ id }) => id === failure.hintId);
  const isOwn = failure.hintId !== undefined && current === undefined;
  const isOutdone = (current && !current.isVague) || (isOwn && found?.isVague);
  return found === undefined || isOutdone ? undefined : withDiagnostic(execution, failure, found);
}

function withDiagnostic(
  execution: Execution,
  failure: Failure,
  { hint, hintId, hintTitle, location }: Diagnostic,
): Failure {
  const place = location && { location, frame: codeFrame(execution.evidence.outline.texts, location) };
  return { ...failure, hint, hintId, hintTitle, ...place };
}
