// Follows a wrong result of a statement back to the earlier call that left a field wrong.

import type { Execution } from "../../execution/execution.ts";
import type { Recording, Step } from "../../model/trace.ts";
import { assignmentOf } from "../../source/scopes.ts";
import { child, is, type Node } from "../../source/syntax.ts";
import { lineAt } from "../hints/source.ts";
import type { Blame } from "./summary.ts";

const CHANGING =
  /^(append|extend|insert|remove|pop|clear|sort|add|update|push|unshift|shift|splice|set|delete)$/;

/**
 * One recording of the `earlier` steps and those of the `last` statement. The step that last changed a field which
 * that statement reads is shown too. It is blamed where the statement did no more than hand the field out.
 */
export function afterEarlier(
  execution: Execution,
  earlier: Step[],
  last: Recording & { statement?: string },
  blame: Blame | undefined,
): { recording: Recording; blame: Blame | undefined } {
  const recording = { ...last, steps: [...earlier, ...last.steps] };
  const nodesAt = ({ entered, location }: Step): Node[] =>
    entered ? [] : (lineAt(execution, location)?.nodes ?? []);
  const taken = last.steps.filter(({ entered }) => !entered);
  const nodes = taken.flatMap(nodesAt);
  const read = [
    ...nodes.filter(isField).map(({ name }) => name),
    ...(last.statement?.match(/(?<=\.)\w+/g) ?? []),
  ];
  const isWrite = (it: Node): boolean => is(it, "attribute") && read.includes(it.name) && isChanged(it);
  const writer = earlier.findLastIndex((it) => nodesAt(it).some(isWrite));
  const to = blame === undefined ? recording.steps.length - 1 : blame.to + earlier.length;
  if (taken.length === 0)
    return { recording, blame: to < 0 ? undefined : { culprit: writer < 0 ? to : writer, to } };
  const isGetter = taken.length === 1 && taken[0]?.returned !== undefined && !nodes.some(isWork);
  if (isGetter && writer >= 0) return { recording, blame: { culprit: writer, to } };
  if (blame === undefined) return { recording, blame };
  const shifted = (at: number): number => at + earlier.length;
  const culprit = blame.culprit === undefined ? undefined : shifted(blame.culprit);
  const keys = blame.keys?.map(shifted) ?? (writer < 0 ? undefined : [writer, culprit ?? to]);
  const notes = Object.fromEntries(
    Object.entries(blame.notes ?? {}).map(([at, it]) => [shifted(Number(at)), it]),
  );
  return { recording, blame: { from: writer < 0 ? earlier.length : writer, to, culprit, keys, notes } };
}

export function isField(node: Node): boolean {
  return (
    is(node, "attribute") && /^(self|this)$/.test(child(node, "object")?.name ?? "") && node.role !== "callee"
  );
}

function isWork(node: Node): boolean {
  if (is(node, "call")) return !/^(len|list)$/.test(child(node, "callee")?.name ?? "");
  return is(node, "binary", "compare", "logical", "unary", "index", "template", "literal", "comprehension");
}

function isChanged(field: Node): boolean {
  const { parent, role } = field;
  if (is(parent, "index") && role === "object") return parent?.role === "target";
  return assignmentOf(field) !== undefined || (parent?.role === "callee" && CHANGING.test(parent.name ?? ""));
}
