// Tries a rule on a failure.
import type { Execution } from "../../execution/execution.ts";
import type { Origin } from "../../execution/origin.ts";
import type { HintContext, HintRule } from "../../languages/hint-rule.ts";
import type { Failure } from "../../model/report.ts";
import type { Step } from "../../model/trace.ts";
import { locationOf } from "../../source/syntax.ts";

export interface Context extends HintContext {
  execution: Execution;
  origin: Origin;
  /** How the code ran, once it has been recorded. */
  steps?: Step[];
}

export type Rule = HintRule<Context>;

export type Diagnostic = Pick<Failure, "hint" | "hintId" | "hintTitle" | "location"> & Pick<Rule, "isVague">;

export function tryRule(rule: Rule, context: Context): Diagnostic | undefined {
  const { id: hintId, title: hintTitle, isVague, ask, find } = rule;
  const { problem, line } = context;
  const inError = rule.error?.exec(problem ? `${problem.kind}: ${problem.detail}` : "");
  const inLine = rule.here?.exec(line?.code ?? "");
  if (inError === null || inLine === null) return undefined;
  for (const node of find ? context.nodes : [undefined]) {
    const match = { ...inError?.groups, ...inLine?.groups };
    const answer = node ? find?.(node, context) : typeof ask === "string" ? ask : ask?.(match, context);
    if (!answer) continue;
    // The problem's own place may have a column too.
    const location = node && !line?.nodes.includes(node) ? locationOf(node) : undefined;
    return {
      ...(typeof answer === "string" ? { hint: answer, location } : answer),
      hintId,
      hintTitle,
      isVague,
    };
  }
  return undefined;
}
