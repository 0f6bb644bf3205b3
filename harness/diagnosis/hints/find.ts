// Looks for a mistake of the language behind a failure.

import { definitionsOf, type Execution } from "../../execution/execution.ts";
import type { Origin } from "../../execution/origin.ts";
import { type Dialect, dialectOf } from "../../model/language.ts";
import type { Failure } from "../../model/report.ts";
import type { Step } from "../../model/trace.ts";
import { EMPTY_GRAPH, MISSING_NAME, UNRUN_CODE } from "./absence.ts";
import { type Clue, type Finding, type Scene, tryClue } from "./clue.ts";
import { FIRST_CLUES, LAST_CLUES, TEST_CALL, UNKNOWN_NAME } from "./common.ts";
import { PYTHON_ERRORS } from "./python.ts";
import { PYTHON_SLIPS } from "./python-slips.ts";
import { PYTHON_SYNTAX } from "./python-syntax.ts";
import { RECORDED } from "./recorded.ts";
import { RESULTS } from "./results.ts";
import { SCRIPT_ERRORS } from "./script.ts";
import { SCRIPT_SLIPS } from "./script-slips.ts";
import { COMMON_SLIPS } from "./slips.ts";
import { type Line, lineAt, linesBehind, linesOf, linesOfDefinition } from "./source.ts";

/** `errors` explain a problem. `slips` are code that runs, but cannot be what was meant. */
export const OWN_CLUES: Record<Dialect, { errors: Clue[]; slips: Clue[] }> = {
  script: { errors: SCRIPT_ERRORS, slips: [...SCRIPT_SLIPS, ...COMMON_SLIPS] },
  python: { errors: [...PYTHON_SYNTAX, ...PYTHON_ERRORS], slips: [...PYTHON_SLIPS, ...COMMON_SLIPS] },
};

export const ALL_CLUES: Clue[] = [
  ...[FIRST_CLUES, UNRUN_CODE, MISSING_NAME, EMPTY_GRAPH, RESULTS, RECORDED, TEST_CALL, LAST_CLUES].flat(),
  ...Object.values(OWN_CLUES).flatMap(({ errors, slips }) => [...errors, ...slips]),
];

/** The code in which the cause of a failure must lie. */
export function suspectLines(execution: Execution, origin: Origin): Line[] {
  if (origin.of === "call") return linesBehind(execution, [origin.name ?? ""]);
  if (origin.of !== "data") return linesOf(execution);
  const functions = execution.assignment.exports.filter(({ kind }) => kind === "function");
  const definitions = functions.flatMap(({ name }) => definitionsOf(execution, name));
  const theirs = new Set(definitions.flatMap((it) => linesOfDefinition(execution, it)));
  return linesOf(execution).filter((line) => !theirs.has(line));
}

/** Given the `steps` of a recording, it looks only for what those can show. */
export function findClue(
  execution: Execution,
  failure: Failure,
  origin: Origin,
  steps?: Step[],
): Finding | undefined {
  const problem = origin.problem;
  const lines = suspectLines(execution, origin);
  const scene: Scene = {
    execution,
    failure,
    origin,
    problem,
    lines,
    steps,
    line: lineAt(execution, problem?.location),
  };
  const findings = (steps ? RECORDED : cluesFor(scene)).flatMap((clue) => tryClue(clue, scene) ?? []);
  return findings.find(({ isVague }) => !isVague) ?? findings[0];
}

function cluesFor({ execution, failure, origin, problem }: Scene): Clue[] {
  const { errors, slips } = OWN_CLUES[dialectOf(execution.language)];
  if (origin.of === "name") return [...UNRUN_CODE, ...MISSING_NAME];
  if (origin.of === "data") return [...UNRUN_CODE, ...EMPTY_GRAPH, ...slips];
  if (problem === undefined) {
    if (failure.kind === "changed-input") return slips.filter(({ isWriting }) => isWriting);
    return [...RESULTS, ...slips.filter(({ isKeeping }) => isKeeping || failure.kind !== "shared-result")];
  }
  // A slip may be why a call fails further on. It cannot be why a name is unknown, or why another part of a file fails.
  const isLocal = origin.of === "load" || UNKNOWN_NAME.test(`${problem.kind}: ${problem.detail}`);
  const here = slips.map(({ anywhere, ...clue }) => ({ ...clue, here: anywhere }));
  const nearby = problem.kind === "syntax-error" ? [] : here;
  return [
    ...FIRST_CLUES,
    ...UNRUN_CODE,
    TEST_CALL,
    ...errors,
    ...nearby,
    ...LAST_CLUES,
    ...(isLocal ? [] : slips),
  ];
}
