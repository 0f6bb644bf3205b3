import type { Comment, Node } from "@babel/types";
import type { Definition } from "../../../model/observation.ts";
import { bare, isFunction, type Tree } from "./syntax.ts";

/** One comment as its writer sees it: a block, or `//` lines with no gap between them. */
export interface Remark {
  start: number;
  end: number;
  /** Without markers. Lines that say nothing to a reader are dropped. */
  lines: string[];
  style: Exclude<Definition["documentation"], "none">;
  isBlock: boolean;
  /** It follows code on its line, so it speaks of that code. */
  trails: boolean;
}

const TOOL_DIRECTIVE =
  /^(@ts-|eslint[- ]|biome-ignore|prettier-ignore|deno-lint|<reference |#(end)?region\b)/;
/** A label, a credit, a course, an address, a date, or nothing but capitalised words. */
const HEADER_LINES = [
  /^@?(my |lab |full )?(names?|authors?|partners?|students?|collaborators?|date|due|course|class|section|assignment)\b/i,
  /^((written|made|created|submitted) )?by\b|\b(worked|working) (with|alone)\b|\bpartners?\b|^todo: replace/i,
  /\b(lab|cs[a-z]?|activity) ?\d/i,
  /\S@\w+\.\w|\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b|\b20\d\d$/,
  /^(?!.*\b(The|An?|Of|For|To) )\p{Lu}[\p{L}'.-]*,?( (and|&|with|\p{Lu}[\p{L}'.-]*,?))+$/u,
];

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

/** The comment that comes first in a function's body, or in that of a function handed to a wrapper. */
export function remarkInside(remarks: Remark[], value: Node): Remark | undefined {
  const node = bare(value);
  if (node.type === "CallExpression")
    return node.arguments.map((it) => remarkInside(remarks, it)).find(Boolean);
  if (!isFunction(node) || !("params" in node) || !("body" in node)) return undefined;
  const body = node.body as Node;
  const from = (node.params as Node[]).at(-1)?.end ?? node.start ?? 0;
  const to = (body.type === "BlockStatement" ? (body.body[0]?.start ?? body.end) : body.start) ?? 0;
  return remarks.find(({ start, end, lines }) => start >= from && end <= to && lines.length > 0);
}

/** The non-empty comments before the first statement. A shebang or a directive may stand among them. */
export function openingRemarks(tree: Tree, remarks: Remark[]): Remark[] {
  const firstCode = tree.program.body[0]?.start ?? tree.text.length;
  return remarks.filter(({ end, lines }) => end <= firstCode && lines.length > 0);
}

function readsAsHeader(line: string, name: string): boolean {
  const fold = (text: string): string => text.toLowerCase().replace(/[_ ]/g, "");
  return !fold(line).includes(fold(name)) && HEADER_LINES.some((pattern) => pattern.test(line));
}

function touchesCode(tree: Tree, remark: Remark): boolean {
  return /^[ \t]*\n?[ \t]*\S/.test(tree.text.slice(remark.end, remark.end + 200));
}

/**
 * The header's lines, if the opening comments hold both a header and documentation of `name`, which
 * follows them. Nothing in the syntax parts a run of `//` lines, so there the last line's wording decides.
 */
export function headerBesideDocumentation(tree: Tree, opening: Remark[], name: string): string[] | undefined {
  const last = opening.at(-1);
  if (last === undefined) return undefined;
  if (opening.length > 1) {
    const isMoreHeader =
      last.style === "plain" &&
      !touchesCode(tree, last) &&
      last.lines.every((line) => readsAsHeader(line, name));
    return isMoreHeader ? undefined : opening.slice(0, -1).flatMap((remark) => remark.lines);
  }
  const isRun = !last.isBlock && last.lines.length > 1 && touchesCode(tree, last);
  const [first = "", final = ""] = [last.lines[0], last.lines.at(-1)];
  const isOneSentence =
    /^(\S+ ){5,}\S*[a-z,]$/.test(first) && /^[a-z]/.test(final) && !readsAsHeader(first, name);
  return isRun && !isOneSentence && !readsAsHeader(final, name) ? last.lines.slice(0, -1) : undefined;
}
