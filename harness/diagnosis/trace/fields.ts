// Follows a wrong result of a method back to the earlier call that left a field wrong.

import type { Execution } from "../../execution/execution.ts";
import type { Recording, Step } from "../../model/trace.ts";
import { assignmentOf } from "../../source/scopes.ts";
import { child, enclosing, is, type Node } from "../../source/syntax.ts";
import { lineAt } from "../hints/source.ts";
import type { Blame } from "./summary.ts";

const CHANGING =
  /^(append|extend|insert|remove|pop|clear|sort|add|update|push|unshift|shift|splice|set|delete)$/;

/**
 * One recording of the `earlier` steps and the `last` call. Where that call did no more than hand out a field, the
 * blame goes to the last step that changed the field.
 */
export function afterEarlier(
  execution: Execution,
  earlier: Step[],
  last: Recording,
  blame: Blame | undefined,
): { recording: Recording; blame: Blame | undefined } {
  const recording = { ...last, steps: [...earlier, ...last.steps] };
  const { length } = earlier;
  if (blame === undefined) return { recording, blame };
  const nodesAt = (step: Step | undefined): Node[] => lineAt(execution, step?.location)?.nodes ?? [];
  const taken = last.steps.filter(({ entered }) => !entered);
  const nodes = taken.length === 1 && taken[0]?.returned !== undefined ? nodesAt(taken[0]) : [];
  const [read, ...others] = nodes.filter(isField);
  const isGetter =
    others.length === 0 && !nodes.some((it) => is(it, "binary", "compare", "index", "template", "literal"));
  const isWrite = (it: Node): boolean => isField(it) && it.name === read?.name && isChanged(it);
  const writer = isGetter ? earlier.findLastIndex((it) => !it.entered && nodesAt(it).some(isWrite)) : -1;
  if (writer >= 0) return { recording, blame: { culprit: writer, to: blame.to + length } };
  const notes = Object.entries(blame.notes ?? {}).map(([at, note]) => [Number(at) + length, note]);
  return {
    recording,
    blame: {
      from: length,
      to: blame.to + length,
      culprit: blame.culprit === undefined ? undefined : blame.culprit + length,
      keys: blame.keys?.map((at) => at + length),
      notes: Object.fromEntries(notes),
    },
  };
}

export function isField(node: Node): boolean {
  return (
    is(node, "attribute") && /^(self|this)$/.test(child(node, "object")?.name ?? "") && node.role !== "callee"
  );
}

function isChanged(field: Node): boolean {
  const { parent } = field;
  if (is(parent, "index") && field.role === "object")
    return enclosing(field, "assign") !== undefined && parent?.role === "target";
  return assignmentOf(field) !== undefined || (parent?.role === "callee" && CHANGING.test(parent.name ?? ""));
}
