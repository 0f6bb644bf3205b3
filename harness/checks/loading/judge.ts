// The checks that every assignment begins with: the file loads, and has each name.
import { type Diagnosis, withTrace } from "../../diagnosis/diagnosis.ts";
import { problemBlame } from "../../diagnosis/trace/calls.ts";
import { type Execution, locationOf, spell } from "../../execution/execution.ts";
import { exportCheckId, isUnexported, isUsable } from "../../execution/loading.ts";
import { isEndless } from "../../execution/origin.ts";
import { outputOf, problemFailure } from "../../execution/problem.ts";
import { profileOf } from "../../languages/profile.ts";
import type { Wanted } from "../../model/assignment.ts";
import type { Problem } from "../../model/observation.ts";
import type { Failure } from "../../model/report.ts";
import { type Failed, failed, type Outcome, PASSED } from "../kind.ts";

export function judgeLoad(execution: Execution): Outcome {
  const { loaded, outline } = execution.evidence;
  const isEmpty = outline.texts[execution.entry]?.trim() === "";
  const problem: Problem | undefined = isEmpty
    ? { kind: "unreadable-file", detail: `${execution.entry} is empty` }
    : loaded.problem;
  if (problem === undefined || (!isEmpty && isUsable(loaded, execution.assignment))) return PASSED;
  const failure = {
    ...problemFailure(execution, problem, `Loading ${execution.entry}`),
    ...outputOf(loaded),
  };
  return failedInLoad(failure, problem);
}

export function failedInLoad(failure: Failure, problem: Problem): Failed {
  const explain = async (diagnosis: Diagnosis): Promise<Failure | undefined> => {
    const recording = await diagnosis.recorder.load(undefined);
    return withTrace(diagnosis, recording, problemBlame(recording, problem));
  };
  return failed(failure, {
    origin: { of: "load", problem },
    explain: isEndless(problem) ? explain : undefined,
  });
}

export function judgeExport(execution: Execution, wanted: Wanted): Outcome {
  const { name, kind } = wanted;
  const spelling = spell(execution, name);
  const found = execution.evidence.loaded.exports[name];
  const location = locationOf(execution, name);
  if (found !== undefined) {
    if (found.callable || kind === "data") return PASSED;
    return failed({
      kind: "missing-export",
      message: `${spelling} exists, but it is not a function.`,
      location,
    });
  }
  const unexported = execution.assignment.exports
    .filter((it) => isUnexported(execution, it.name))
    .map((it) => it.name);
  if (unexported.includes(name)) {
    if (unexported[0] !== name) return { is: "blocked", by: exportCheckId(unexported[0] ?? name) };
    return failed(
      {
        kind: "missing-export",
        message: `${execution.entry} defines ${unexported.map((it) => spell(execution, it)).join(", ")} but does not export ${unexported.length > 1 ? "them" : "it"}.`,
        location,
      },
      { origin: { of: "name", name } },
    );
  }
  const message = `${execution.entry} does not ${profileOf(execution.language).offer} ${kind === "function" ? "a function named " : ""}${spelling}.`;
  return failed({ kind: "missing-export", message }, { origin: { of: "name", name } });
}
