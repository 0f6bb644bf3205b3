import type { Comment, Node } from "@babel/types";
import type { Declaration } from "../../../model/observation.ts";
import { bare, isFunction, type Tree } from "./syntax.ts";

/** One comment as its writer sees it: a block, or `//` lines with no gap between them. */
export interface Remark {
  start: number;
  end: number;
  /** Without markers. Lines that say nothing to a reader are dropped. */
  lines: string[];
  style: Exclude<Declaration["documentation"], "none">;
  isBlock: boolean;
  /** It follows code on its line, so it speaks of that code. */
  trails: boolean;
}

const TOOL_DIRECTIVE =
  /^(@ts-|eslint[- ]|biome-ignore|prettier-ignore|deno-lint|<reference |#(end)?region\b)/;

export function remarksOf(tree: Tree): Remark[] {
  const remarks: Remark[] = [];
  for (const comment of tree.comments) {
    const previous = remarks.at(-1);
    const next = asRemark(tree.text, comment, previous);
    const joins = previous && !previous.isBlock && !next.isBlock && !previous.trails;
    if (joins && /^\n[ \t]*$/.test(tree.text.slice(previous.end, next.start))) {
      previous.end = next.end;
      previous.lines.push(...next.lines);
    } else {
      remarks.push(next);
    }
  }
  return remarks;
}

function asRemark(text: string, comment: Comment, previous: Remark | undefined): Remark {
  const start = comment.start ?? 0;
  const lineStart = text.lastIndexOf("\n", start) + 1;
  const followsRemark = previous !== undefined && previous.end > lineStart;
  const before = text.slice(followsRemark ? previous.end : lineStart, start);
  const isBlock = comment.type === "CommentBlock";
  return {
    start,
    end: comment.end ?? start,
    lines: comment.value
      .split("\n")
      .map((line) => line.replace(/^[\s*/]+/, "").trim())
      .filter((line) => /[\p{L}\p{N}]/u.test(line) && !TOOL_DIRECTIVE.test(line)),
    style: isBlock && comment.value.startsWith("*") ? "proper" : "plain",
    isBlock,
    trails: before.trim() !== "" || (followsRemark && previous.trails),
  };
}

/** The nearest non-empty comment that only white space and empty comments part from `position`. */
export function remarkAbove(tree: Tree, remarks: Remark[], position: number): Remark | undefined {
  const remark = remarks.findLast(({ end }) => end <= position);
  if (remark === undefined) return undefined;
  const gap = tree.text.slice(remark.end, position);
  if (gap.trim() !== "" || (remark.trails && gap.includes("\n") && remark.style !== "proper"))
    return undefined;
  return remark.lines.length > 0 ? remark : remarkAbove(tree, remarks, remark.start);
}

/** The comment on a line of a function's signature, or first in its body. The function may be handed to a wrapper. */
export function remarkInside(
  tree: Tree,
  remarks: Remark[],
  value: Node,
  from = value.start ?? 0,
): Remark | undefined {
  const node = bare(value);
  if (node.type === "CallExpression")
    return node.arguments.map((it) => remarkInside(tree, remarks, it, from)).find(Boolean);
  if (!isFunction(node)) return undefined;
  const { body } = node;
  const isBlock = body.type === "BlockStatement";
  const firstCode = (isBlock ? (body.body[0]?.start ?? body.end) : body.start) ?? 0;
  const signatureEnd = isBlock ? body.start : (node.params.at(-1)?.end ?? node.start);
  const lineEnd = `${tree.text}\n`.indexOf("\n", signatureEnd ?? 0);
  const to = Math.max(firstCode, lineEnd);
  return remarks.find(({ start, lines }) => start >= from && start < to && lines.length > 0);
}

/** Only a line's end parts it from the code below. */
export function touchesCode(tree: Tree, remark: Remark): boolean {
  return /^[ \t]*\n?[ \t]*\S/.test(tree.text.slice(remark.end, remark.end + 200));
}
