// Babel's tree as the plain one.
import type { Function as FunctionNode, Node } from "@babel/types";
import type { SyntaxNode } from "../../../model/syntax.ts";
import { type Part, plainTree, type Shape, type Span } from "../../syntax.ts";
import { bare, childrenOf, isFunction, specifierOf, type Tree } from "./syntax.ts";

type Binds = SyntaxNode["binds"];

const COMPARISON = /^([=!]==?|[<>]=?|in|instanceof)$/;
/** What holds code, among the nodes that only TypeScript has. */
const RUNNING_TYPESCRIPT = /^TS(Enum|Module(Declaration|Block)|ExportAssignment)/;

export function plainSyntax({ program, text }: Tree): SyntaxNode | undefined {
  const root: Shape<Node> = { kind: "module", children: { statement: program.body } };
  return plainTree<Node>(
    { ...root, line: 1, start: 0, end: text.length },
    {
      isRaw: (part) => "type" in part,
      shapeOf: (node) => (bare(node) === node ? (statementOf(node) ?? expressionOf(node)) : bare(node)),
      spanOf,
    },
  );
}

function spanOf({ loc, start, end }: Node): Span {
  return { line: loc?.start.line ?? 1, start: start ?? 0, end: end ?? 0 };
}

function blockOf(body: Node | null | undefined): Part<Node> {
  return !body || body.type === "BlockStatement" ? body : { kind: "block", children: { statement: body } };
}

function statementOf(node: Node): Shape<Node> | undefined {
  if (isFunction(node)) return functionOf(node);
  switch (node.type) {
    case "BlockStatement":
    case "StaticBlock":
      return { kind: "block", children: { statement: node.body } };
    case "ClassDeclaration":
    case "ClassExpression":
      return {
        kind: "class",
        name: node.id?.name,
        binds: node.id ? "block" : undefined,
        children: { decorator: node.decorators, base: node.superClass, statement: node.body.body },
      };
    case "IfStatement": {
      const other = node.alternate?.type === "IfStatement" ? node.alternate : blockOf(node.alternate);
      return { kind: "if", children: { test: node.test, body: blockOf(node.consequent), else: other } };
    }
    case "WhileStatement":
    case "DoWhileStatement": {
      const form = node.type === "WhileStatement" ? "while" : "do";
      return { kind: "loop", form, children: { test: node.test, body: blockOf(node.body) } };
    }
    case "ForStatement": {
      const { init: start, test, update } = node;
      return { kind: "loop", form: "for", children: { start, test, update, body: blockOf(node.body) } };
    }
    case "ForOfStatement":
    case "ForInStatement": {
      const { left } = node;
      const target =
        left.type === "VariableDeclaration" ? targetOf(left.declarations[0]?.id, bindsOf(left.kind)) : left;
      const form = node.type === "ForOfStatement" ? "each" : "keys";
      return { kind: "loop", form, children: { target, iterable: node.right, body: blockOf(node.body) } };
    }
    case "SwitchStatement":
      return { kind: "switch", children: { value: node.discriminant, case: node.cases } };
    case "SwitchCase":
      return { kind: "case", children: { test: node.test, statement: node.consequent } };
    case "TryStatement":
      return { kind: "try", children: { body: node.block, catch: node.handler, finally: node.finalizer } };
    case "CatchClause":
      return { kind: "catch", children: { target: targetOf(node.param, "block"), body: node.body } };
    case "ReturnStatement":
      return { kind: "return", children: { value: node.argument } };
    case "ThrowStatement":
      return { kind: "throw", children: { value: node.argument } };
    case "BreakStatement":
      return { kind: "break" };
    case "ContinueStatement":
      return { kind: "continue" };
    case "EmptyStatement":
      return { kind: "pass" };
    case "LabeledStatement":
      return { kind: "block", children: { statement: node.body } };
    case "VariableDeclaration": {
      const value = node.declarations.map((it): Part<Node> => {
        const target = targetOf(it.id, bindsOf(node.kind));
        if (!it.init) return target;
        return { kind: "assign", operator: "=", ...spanOf(it), children: { target, value: it.init } };
      });
      return { kind: "declaration", form: node.kind, children: { value } };
    }
    case "ExpressionStatement":
      return /^(Assignment|Update)Expression$/.test(node.expression.type)
        ? expressionOf(node.expression)
        : { kind: "expression", children: { value: node.expression } };
    default:
      return moduleStatementOf(node);
  }
}

function moduleStatementOf(node: Node): Shape<Node> | undefined {
  const module = specifierOf(node);
  const imported = (at: Node, name: string, value?: string): Shape<Node> => ({
    kind: "imported",
    name,
    value,
    module,
    binds: "function",
    ...spanOf(at),
  });
  switch (node.type) {
    case "ImportDeclaration": {
      if (node.importKind === "type") return { kind: "pass" };
      const target = node.specifiers.map((it) =>
        imported(it, it.local.name, it.type === "ImportSpecifier" ? keyOf(it.imported) : undefined),
      );
      return { kind: "import", module, children: { target } };
    }
    case "TSImportEqualsDeclaration": {
      const children = { target: targetOf(node.id, "function"), value: node.moduleReference };
      return { kind: "assign", operator: "=", children };
    }
    case "ExportAllDeclaration":
      return { kind: "import", module, children: { target: imported(node, "*") } };
    case "ExportDefaultDeclaration":
      return { kind: "export", form: "default", children: { value: node.declaration } };
    case "ExportNamedDeclaration": {
      const entries = node.specifiers.map((it): Shape<Node> => {
        const [name = "", local] = [keyOf(it.exported), it.type === "ExportSpecifier" ? it.local : undefined];
        const value = module === undefined ? local : { ...imported(it, name, local?.name), binds: undefined };
        return { kind: "entry", name, ...spanOf(it), children: { value } };
      });
      return { kind: "export", children: { value: [node.declaration, ...entries] } };
    }
    default:
      return module === undefined ? undefined : { kind: "import", module };
  }
}

function bindsOf(keyword: string): Binds {
  return keyword === "var" ? "function" : "block";
}

function keyOf(key: Node, isComputed = false): string | undefined {
  if (key.type === "PrivateName") return `#${key.id.name}`;
  if (key.type === "StringLiteral") return key.value;
  return key.type === "Identifier" && !isComputed ? key.name : undefined;
}

function functionOf(node: FunctionNode): Shape<Node> {
  const parameter = node.params.map((given): Shape<Node> => {
    const it = given.type === "TSParameterProperty" ? given.parameter : given;
    const [target, value] = it.type === "AssignmentPattern" ? [it.left, it.right] : [it];
    return { kind: "parameter", ...spanOf(given), children: { target: targetOf(target, "function"), value } };
  });
  const children = { parameter, body: node.body };
  if ("key" in node) {
    const name = keyOf(node.key, node.computed ?? false);
    return { kind: "function", form: "method", name, children: { ...children, decorator: node.decorators } };
  }
  if (node.type === "ArrowFunctionExpression") return { kind: "function", form: "lambda", children };
  if (node.type === "FunctionDeclaration")
    return { kind: "function", name: node.id?.name, binds: node.id ? "function" : undefined, children };
  // The name of a function expression is known only inside it.
  const target = targetOf(node.id, "function");
  return { kind: "function", name: node.id?.name, children: { ...children, target } };
}

/** A name or a pattern that is given a value. */
function targetOf(node: Node | null | undefined, binds: Binds): Part<Node> {
  if (!node) return undefined;
  const span = spanOf(node);
  switch (node.type) {
    case "Identifier":
      return { kind: "name", name: node.name, binds, ...span, end: span.start + node.name.length };
    case "ArrayPattern":
      return { kind: "list", ...span, children: { item: node.elements.map((it) => targetOf(it, binds)) } };
    case "ObjectPattern":
      return { kind: "dict", ...span, children: { item: node.properties.map((it) => targetOf(it, binds)) } };
    case "ObjectProperty":
      return { ...entryOf(node, targetOf(node.value, binds)), ...span };
    case "RestElement":
      return { kind: "spread", ...span, children: { value: targetOf(node.argument, binds) } };
    case "AssignmentPattern": {
      const children = { target: targetOf(node.left, binds), value: node.right };
      return { kind: "parameter", ...span, children };
    }
    default:
      return node;
  }
}

function entryOf({ key, computed }: { key: Node; computed?: boolean }, value: Part<Node>): Shape<Node> {
  const name = keyOf(key, computed);
  return { kind: "entry", name, children: { key: name === undefined ? key : undefined, value } };
}

function expressionOf(node: Node): Shape<Node> | undefined {
  switch (node.type) {
    case "Identifier":
      return { kind: "name", name: node.name };
    case "ThisExpression":
      return { kind: "name", name: "this" };
    case "StringLiteral":
    case "BooleanLiteral":
      return { kind: "literal", value: node.value };
    case "NumericLiteral":
      return { kind: "literal", value: Number.isFinite(node.value) ? node.value : undefined };
    case "NullLiteral":
      return { kind: "literal", value: null };
    case "BigIntLiteral":
    case "RegExpLiteral":
      return { kind: "literal" };
    case "TemplateLiteral": {
      const kind = node.expressions.length === 0 ? "literal" : "template";
      const value = node.quasis.map((it) => it.value.cooked ?? it.value.raw).join("{}");
      return { kind, value, children: { value: node.expressions } };
    }
    case "AssignmentExpression":
      return { kind: "assign", operator: node.operator, children: { target: node.left, value: node.right } };
    case "UpdateExpression":
      return { kind: "assign", operator: node.operator, children: { target: node.argument } };
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression": {
      const form = node.type === "NewExpression" ? "new" : undefined;
      return { kind: "call", form, children: { callee: node.callee, argument: node.arguments } };
    }
    case "MemberExpression":
    case "OptionalMemberExpression":
      return node.computed
        ? { kind: "index", children: { object: node.object, index: node.property } }
        : { kind: "attribute", name: keyOf(node.property), children: { object: node.object } };
    case "BinaryExpression":
    case "LogicalExpression": {
      const { operator, left, right } = node;
      const plain = node.type === "LogicalExpression" ? "logical" : "binary";
      return { kind: COMPARISON.test(operator) ? "compare" : plain, operator, children: { left, right } };
    }
    case "UnaryExpression":
      return { kind: "unary", operator: node.operator, children: { value: node.argument } };
    case "ConditionalExpression": {
      const children = { test: node.test, body: node.consequent, else: node.alternate };
      return { kind: "conditional", children };
    }
    case "ArrayExpression":
    case "ArrayPattern":
      return { kind: "list", children: { item: node.elements } };
    case "ObjectExpression":
    case "ObjectPattern":
      return { kind: "dict", children: { item: node.properties } };
    case "ObjectProperty":
    case "ClassProperty":
    case "ClassPrivateProperty":
      return entryOf(node, node.value);
    case "SpreadElement":
    case "RestElement":
      return { kind: "spread", children: { value: node.argument } };
    case "YieldExpression":
      return { kind: "yield", children: { value: node.argument } };
    default:
      if (node.type.startsWith("TS") && !RUNNING_TYPESCRIPT.test(node.type)) return undefined;
      return { kind: "other", form: node.type, children: { value: childrenOf(node) } };
  }
}
