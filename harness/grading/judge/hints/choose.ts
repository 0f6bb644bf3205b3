// Chooses a failure's hint, from those of its assignment and those of its language.
import type { Hint, Symptom } from "../../../model/hint.ts";
import { dialectOf } from "../../../model/language.ts";
import type { Failure } from "../../../model/report.ts";
import { codeFrame } from "../frame.ts";
import { type Failed, fillIn, type Trial } from "../trial.ts";
import { findClue, suspectLines } from "./find.ts";

/** The first of the check's own hints that fits. */
export function ownHint(trial: Trial, checkId: string, { failure, lead, symptom }: Failed): Hint | undefined {
  if (symptom === undefined) return undefined;
  const whole: Symptom = {
    kind: failure.kind,
    language: trial.language,
    code: (lead ? suspectLines(trial, lead) : []).map(({ code }) => code).join("\n"),
    witnesses: [],
    values: [],
    extra: [],
    missing: [],
    ...symptom,
  };
  const isChanged = trial.plan.checks.some(({ id, isChanged }) => id === checkId && isChanged);
  return trial.assignment.hints[checkId]?.find(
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
export function withHint(trial: Trial, { failure, lead }: Failed, own: Hint | undefined): Failure {
  const finding = lead && quietly(() => findClue(trial, failure, lead));
  if (own !== undefined && (finding === undefined || finding.isVague)) {
    const question =
      typeof own.question === "string" ? own.question : own.question[dialectOf(trial.language)];
    const hintTitle = own.title && fillIn(trial, own.title);
    return { ...failure, hint: fillIn(trial, question), hintId: own.id, hintTitle };
  }
  if (finding === undefined) return failure;
  const { hint, hintId, hintTitle, location } = finding;
  const place = location && { location, frame: codeFrame(trial.evidence.outline.texts, location) };
  return { ...failure, hint, hintId, hintTitle, ...place };
}
