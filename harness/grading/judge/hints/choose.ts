// Chooses a failure's hint, from those of its assignment and those of its language.
import type { Hint, Symptom } from "../../../model/hint.ts";
import { dialectOf } from "../../../model/language.ts";
import type { Failure } from "../../../model/report.ts";
import type { Step } from "../../../model/trace.ts";
import { codeFrame } from "../frame.ts";
import type { Lead } from "../lead.ts";
import { type Failed, fillIn, type Trial } from "../trial.ts";
import type { Finding } from "./clue.ts";
import { ALL_CLUES, findClue, suspectLines } from "./find.ts";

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
  return finding === undefined ? failure : withFinding(trial, failure, finding);
}

/** A failure with what its recording shows, if that says more than the hint that it has. */
export function withRecordedHint(
  trial: Trial,
  failure: Failure,
  lead: Lead,
  steps: Step[],
): Failure | undefined {
  const finding = quietly(() => findClue(trial, failure, lead, steps));
  const current = ALL_CLUES.find(({ id }) => id === failure.hintId);
  const isOwn = failure.hintId !== undefined && current === undefined;
  const isOutdone = (current && !current.isVague) || (isOwn && finding?.isVague);
  return finding === undefined || isOutdone ? undefined : withFinding(trial, failure, finding);
}

function withFinding(
  trial: Trial,
  failure: Failure,
  { hint, hintId, hintTitle, location }: Finding,
): Failure {
  const place = location && { location, frame: codeFrame(trial.evidence.outline.texts, location) };
  return { ...failure, hint, hintId, hintTitle, ...place };
}
