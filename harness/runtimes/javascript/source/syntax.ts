import { type ParseError, type ParserOptions, type ParserPlugin, parse } from "@babel/parser";
import type { Comment, Function as FunctionNode, Node, Program } from "@babel/types";
import type { Problem } from "../../../model/observation.ts";

export interface Tree {
  path: string;
  text: string;
  program: Program;
  comments: Comment[];
  /** Every node, parents first. */
  nodes: Node[];
  parents: Map<Node, Node>;
  /** The first error that the parser could read past. It matters only if the code then fails to compile. */
  suspect?: Problem;
}

export function parseFile(path: string, text: string, typescript: boolean): Tree | Problem {
  const options = (decorators: ParserPlugin): ParserOptions => ({
    sourceType: "unambiguous",
    errorRecovery: true,
    attachComment: false,
    allowReturnOutsideFunction: true,
    allowUndeclaredExports: true,
    plugins: [
      decorators,
      "decoratorAutoAccessors",
      "deprecatedImportAssert",
      ...(typescript ? (["typescript"] as const) : []),
    ],
  });
  let firstError: unknown;
  for (const decorators of ["decorators", "decorators-legacy"] as const) {
    try {
      const { program, comments, errors } = parse(text, options(decorators));
      const suspect = errors?.[0] && syntaxProblem(path, errors[0]);
      return { path, text, program, comments: comments ?? [], ...flatten(program), suspect };
    } catch (error) {
      firstError ??= error;
    }
  }
  try {
    // Reading past errors can end far from the first one, which is the one to fix.
    parse(text, { ...options("decorators"), errorRecovery: false });
  } catch (error) {
    firstError = error;
  }
  return syntaxProblem(path, firstError);
}

function syntaxProblem(file: string, error: unknown): Problem {
  if (error instanceof RangeError)
    return { kind: "syntax-error", detail: `${file} is nested too deeply to be read` };
  if (!(error instanceof SyntaxError)) throw error;
  const { line, column } = (error as ParseError).loc;
  const detail = error.message
    .replace(/\.? ?\(\d+:\d+\)$/, "")
    .replace(/^This experimental syntax requires.*/s, "Unexpected token. This is not JavaScript syntax");
  return { kind: "syntax-error", detail, location: { file, line, column: column + 1 } };
}

function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && "type" in value && "start" in value;
}

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const value of Object.values(node)) {
    if (isNode(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (isNode(item)) children.push(item);
  }
  return children;
}

function flatten(program: Program): Pick<Tree, "nodes" | "parents"> {
  const nodes: Node[] = [program];
  const parents = new Map<Node, Node>();
  for (const node of nodes) {
    for (const child of childrenOf(node)) {
      nodes.push(child);
      parents.set(child, node);
    }
  }
  return { nodes, parents };
}

export function ancestorsOf(tree: Tree, node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let above = tree.parents.get(node); above; above = tree.parents.get(above)) ancestors.push(above);
  return ancestors;
}

export function isFunction(node: Node): node is FunctionNode {
  return /^(Function|ArrowFunction)(Declaration|Expression)$|^(Object|Class|ClassPrivate)Method$/.test(
    node.type,
  );
}

export function isAwait(node: Node): boolean {
  return node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
}

export function isTopLevel(tree: Tree, node: Node): boolean {
  return !ancestorsOf(tree, node).some(isFunction);
}

/** An expression without the type annotations around it. */
export function bare(node: Node): Node {
  const isWrapper = /^TS(As|Satisfies|NonNull|Instantiation)Expression$|^TSTypeAssertion$/.test(node.type);
  return isWrapper && "expression" in node && isNode(node.expression) ? bare(node.expression) : node;
}

/** The last name in `a`, `x.a`, `x["a"]` or `"a"`. */
export function nameOf(node: Node): string | undefined {
  const inner = bare(node);
  if (inner.type === "Identifier") return inner.name;
  if (inner.type === "StringLiteral") return inner.value;
  return inner.type === "MemberExpression" ? nameOf(inner.property) : undefined;
}

/** The variables that a pattern gives values to. */
export function namesInPattern(part: Node | null | undefined): string[] {
  if (part?.type === "Identifier") return [part.name];
  if (part?.type === "ObjectPattern")
    return part.properties.flatMap((it) => namesInPattern(it.type === "RestElement" ? it : it.value));
  if (part?.type === "ArrayPattern") return part.elements.flatMap(namesInPattern);
  if (part?.type === "AssignmentPattern") return namesInPattern(part.left);
  return part?.type === "RestElement" ? namesInPattern(part.argument) : [];
}

/** The module that a node imports, if it names one outright. */
export function specifierOf(node: Node): string | undefined {
  if (node.type === "TSExternalModuleReference") return node.expression.value;
  if (node.type === "CallExpression") {
    const [first] = node.arguments;
    const imports = node.callee.type === "Import" || nameOf(node.callee) === "require";
    return imports && first?.type === "StringLiteral" ? first.value : undefined;
  }
  if (node.type === "ImportDeclaration") return node.source.value;
  if (node.type === "ExportAllDeclaration" || node.type === "ExportNamedDeclaration")
    return node.source?.value;
  return undefined;
}
