// Every kind of check, under the name that its rules carry in a Plan. They are observed in this order.

import { GraderFault } from "../model/fault.ts";
import type { Plan, Rule } from "../model/plan.ts";
import { remembered } from "../model/remembered.ts";
import { CALLS } from "./calls/judge.ts";
import { DOCUMENTED, HEADER } from "./documentation/judge.ts";
import { GRAPH } from "./graph/judge.ts";
import { WALKS } from "./graph/walks-judge.ts";
import type { Kind } from "./kind.ts";
import { PROGRAM } from "./program/judge.ts";
import { RESTRICT } from "./restrict/judge.ts";
import { SNIPPET } from "./snippet/judge.ts";
import { TESTS } from "./tests/judge.ts";

export const KINDS: Map<string, Kind> = new Map<string, Kind>([
  ["calls", CALLS],
  ["graph", GRAPH],
  ["walks", WALKS],
  ["restrict", RESTRICT],
  ["snippet", SNIPPET],
  ["program", PROGRAM],
  ["tests", TESTS],
  ["header", HEADER],
  ["documented", DOCUMENTED],
]);

export function kindOf(rule: Rule): Kind {
  const kind = KINDS.get(rule.kind);
  if (kind !== undefined) return kind;
  throw new GraderFault("usage", `This nimgrade is too old for checks of the kind "${rule.kind}".`);
}

/** The exports that a rule runs or reads. */
export function namesRunBy(rule: Rule, plan: Plan): string[] {
  const { names, readsSource } = kindOf(rule);
  return readsSource ? [] : (names?.(rule, plan) ?? []);
}

export const caseFilesOf: (plan: Plan) => string[] = remembered((plan: Plan) => [
  ...new Set(plan.checks.flatMap(({ rule }) => kindOf(rule).files?.(rule, plan) ?? [])),
]);
