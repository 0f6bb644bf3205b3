// What the parsers' trees have in common on their way to the plain one.
import { type Kind, MAX_SYNTAX_DEPTH, type Role, type SyntaxNode } from "../model/syntax.ts";

/** A node without its role. Unless it says otherwise, its range is that of the parser's node. */
export type Shape<Raw> = Partial<Omit<SyntaxNode, "role" | "children">> & {
  kind: Kind;
  children?: Partial<Record<Role, Part<Raw> | Part<Raw>[]>>;
};

/** A parser's node, a node that the parser does not have, or nothing. */
export type Part<Raw> = Raw | Shape<Raw> | null | undefined;

export type Span = Pick<SyntaxNode, "line" | "start" | "end">;

export interface Grammar<Raw> {
  isRaw(part: Raw | Shape<Raw>): part is Raw;
  /** What a node is. It may be another node that stands for it, or nothing. */
  shapeOf(raw: Raw): Part<Raw>;
  spanOf(raw: Raw): Span | undefined;
}

const CUT: Shape<never> = { kind: "cut" };

export function plainTree<Raw>(root: Part<Raw>, grammar: Grammar<Raw>): SyntaxNode | undefined {
  const convert = (part: Part<Raw>, role: Role | undefined, depth: number, span?: Span): SyntaxNode[] => {
    if (part === null || part === undefined) return [];
    if (grammar.isRaw(part)) return convert(grammar.shapeOf(part), role, depth, grammar.spanOf(part));
    const { children: parts = {}, ...own } = depth > MAX_SYNTAX_DEPTH ? CUT : part;
    const children = (Object.entries(parts) as [Role, Part<Raw> | Part<Raw>[]][])
      .flatMap(([role, some]) =>
        (Array.isArray(some) ? some : [some]).flatMap((it) => convert(it, role, depth + 1)),
      )
      .sort((a, b) => a.start - b.start);
    const [first, last] = [children[0], children.at(-1)];
    const around = span ?? { line: first?.line ?? 1, start: first?.start ?? 0, end: last?.end ?? 0 };
    return [{ ...around, ...own, role, children }];
  };
  return convert(root, undefined, 0)[0];
}
