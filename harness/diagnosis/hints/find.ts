// Looks for a mistake of the language behind a failure.
import type { Execution } from "../../execution/execution.ts";
import { reachOf } from "../../execution/execution.ts";
import type { Origin } from "../../execution/origin.ts";
import { UNKNOWN_NAME } from "../../languages/hint-rule.ts";
import { profileOf } from "../../languages/profile.ts";
import type { Failure, Language } from "../../model/report.ts";
import type { Step } from "../../model/trace.ts";
import { type Node, walk } from "../../source/syntax.ts";
import { EMPTY_DATA, MISSING_NAME, UNRUN_CODE } from "./absence.ts";
import { FIRST_ERRORS, LAST_ERRORS } from "./common.ts";
import { RECORDED } from "./recorded.ts";
import { RESULTS } from "./results.ts";
import { type Context, type Diagnostic, type Rule, tryRule } from "./rule.ts";
import { COMMON_SLIPS } from "./slips.ts";
import { lineAt, linesOf, nodesBehind } from "./source.ts";

/** A rule may look over all the code at each node, so only about the first 500 lines are tried. */
const MOST_NODES = 4000;

export const COMMON_RULES: Rule[] = [
  FIRST_ERRORS,
  LAST_ERRORS,
  UNRUN_CODE,
  MISSING_NAME,
  EMPTY_DATA,
  RESULTS,
  RECORDED,
  COMMON_SLIPS,
].flat();

export function rulesOf(language: Language): Rule[] {
  const { errors, slips } = profileOf(language).hints;
  return [...COMMON_RULES, ...errors, ...slips];
}

/** The code in which the cause of a failure must lie. */
export function suspectsOf(execution: Execution, { of, name = "" }: Origin): Node[] {
  if (of === "call") return nodesBehind(execution, [name]);
  const roots = linesOf(execution).length === 0 ? [] : execution.roots;
  const functions = execution.assignment.exports.filter(({ kind }) => of === "data" && kind === "function");
  const apart = new Set(
    roots?.length ? functions.map(({ name }) => [...reachOf(execution, name).keys()][0]) : [],
  );
  return walk(
    roots?.flatMap(({ children }) => children.filter((it) => !apart.has(it))),
    (it) => !apart.has(it),
  );
}

/** Given the `steps` of a recording, it looks only for what those can show. */
export function findMistake(
  execution: Execution,
  failure: Failure,
  origin: Origin,
  steps?: Step[],
): Diagnostic | undefined {
  const { problem } = origin;
  const [lines, line] = [linesOf(execution), lineAt(execution, problem?.location)];
  const nodes = suspectsOf(execution, origin).slice(0, MOST_NODES);
  const context: Context = { execution, failure, origin, problem, steps, lines, line, nodes };
  let vague: Diagnostic | undefined;
  for (const rule of steps ? RECORDED : rulesFor(context)) {
    const found = tryRule(rule, context);
    if (found && !found.isVague) return found;
    vague ??= found;
  }
  return vague;
}

function rulesFor({ execution, failure, origin, problem, line }: Context): Rule[] {
  const { errors, slips: own } = profileOf(execution.language).hints;
  const slips = [...own, ...COMMON_SLIPS];
  if (origin.of === "name") return [...UNRUN_CODE, ...MISSING_NAME];
  if (origin.of === "data") return [...UNRUN_CODE, ...EMPTY_DATA, ...slips];
  if (problem === undefined) {
    const fitting = slips.filter(({ alsoExplains }) => alsoExplains === failure.kind);
    if (failure.kind === "changed-input") return fitting;
    return [...RESULTS, ...(failure.kind === "shared-result" ? fitting : slips)];
  }
  // The checks' own statements asked for a name that the file does not have.
  const isUnknown = UNKNOWN_NAME.test(`${problem.kind}: ${problem.detail}`);
  if (isUnknown && origin.of === "file" && problem.location === undefined)
    return [...UNRUN_CODE, ...MISSING_NAME];
  // A slip may be why a call fails further on. It cannot be why a name is unknown, or why another part of a file fails.
  const isLocal = origin.of === "load" || isUnknown;
  const here = new Set(line?.nodes);
  const nearby = (problem.kind === "syntax-error" ? [] : slips).map(
    (rule): Rule => ({ ...rule, find: (node, it) => here.has(node) && rule.find?.(node, it) }),
  );
  return [...UNRUN_CODE, ...FIRST_ERRORS, ...errors, ...nearby, ...LAST_ERRORS, ...(isLocal ? [] : slips)];
}
