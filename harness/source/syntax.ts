// The plain syntax tree, linked up, and the simplest questions about it.
import type { Location } from "../model/report.ts";
import type { Inspection } from "../model/session.ts";
import type { Kind, Role, SyntaxNode } from "../model/syntax.ts";

export interface Node extends SyntaxNode {
  children: Node[];
  parent?: Node;
  file: SourceFile;
}

/** A file, or a notebook's cell. */
export interface SourceFile {
  /** As in `Outline.texts`. */
  key: string;
  place: Pick<Location, "file" | "cell">;
  text: string;
  /** The root of each file and cell of the submission. */
  roots: Node[];
}

export function placeOf(key: string): SourceFile["place"] {
  const [, file = key, cell] = /^(.*)#(\d+)$/s.exec(key) ?? [];
  return cell === undefined ? { file } : { file, cell: Number(cell) };
}

/** The root of each file or cell that has a tree. Cells come in the order in which they run. */
export function rootsOf({ outline: { texts }, syntax = {} }: Inspection): Node[] {
  const roots: Node[] = [];
  for (const [key, root] of Object.entries(syntax)) {
    const file = { key, place: placeOf(key), text: texts[key] ?? "", roots };
    const link = (plain: SyntaxNode, parent?: Node): Node => {
      const node: Node = { ...plain, parent, file, children: [] };
      node.children = plain.children.map((it) => link(it, node));
      return node;
    };
    roots.push(link(root));
  }
  return roots;
}

/** These nodes and all below them, in the order of the text. Below them, it goes only where `enters` allows. */
export function walk(from: Node | Node[] | undefined, enters: (node: Node) => boolean = () => true): Node[] {
  const found: Node[] = [];
  const visit = (node: Node): void => {
    found.push(node);
    for (const it of node.children) if (enters(it)) visit(it);
  };
  for (const node of [from ?? []].flat()) visit(node);
  return found;
}

/** As `walk`, without the functions and classes that are defined inside. */
export function walkOwn(from: Node | Node[] | undefined): Node[] {
  return walk(from, (it) => !is(it, "function", "class"));
}

export function is(node: Node | undefined, ...kinds: Kind[]): boolean {
  return node !== undefined && kinds.includes(node.kind);
}

export function child(node: Node | undefined, role: Role): Node | undefined {
  return node?.children.find((it) => it.role === role);
}

export function childrenAs(node: Node | undefined, role: Role): Node[] {
  return node?.children.filter((it) => it.role === role) ?? [];
}

/** The nearest first. */
export function ancestorsOf(node: Node): Node[] {
  const found: Node[] = [];
  for (let above = node.parent; above !== undefined; above = above.parent) found.push(above);
  return found;
}

/** The nearest node above this one that is of one of these kinds. */
export function enclosing(node: Node | undefined, ...kinds: Kind[]): Node | undefined {
  let above = node?.parent;
  while (above !== undefined && !kinds.includes(above.kind)) above = above.parent;
  return above;
}

export function contains(outer: Node | undefined, inner: Node): boolean {
  return outer === inner || (inner.parent !== undefined && contains(outer, inner.parent));
}

export function textOf(node: Node | undefined): string {
  return node?.file.text.slice(node.start, node.end) ?? "";
}

export function locationOf({ file, line }: Node): Location {
  return { ...file.place, line };
}

/** Whether two nodes are the same code, however it is spaced. */
export function isSame(a: Node | undefined, b: Node | undefined): boolean {
  if (a === undefined || b === undefined || a.children.length !== b.children.length) return false;
  const isAlike = (["kind", "form", "name", "operator", "value"] as const).every((it) => a[it] === b[it]);
  return isAlike && a.children.every((it, index) => isSame(it, b.children[index]));
}

/** Where a node's operator stands, for an edit to replace it. */
export function operatorRange(node: Node): Pick<Node, "start" | "end"> | undefined {
  const edges = [node.start, ...node.children.flatMap((it) => [it.start, it.end]), node.end];
  const sign = (node.operator ?? "").replace(/[^\w ]/g, "\\$&").replace(" ", "\\s+");
  const pattern = new RegExp(`#.*|(${sign})|//.*|/\\*[^]*?\\*/`, "g");
  for (let at = 0; sign !== "" && at < edges.length; at += 2) {
    const from = edges[at] ?? 0;
    const found = [...node.file.text.slice(from, edges[at + 1]).matchAll(pattern)].find((it) => it[1]);
    if (found) return { start: from + found.index, end: from + found.index + found[0].length };
  }
  return undefined;
}
