import type { Node } from "@babel/types";
import posix from "path-browserify";
import { bare, isFunction, isTopLevel, nameOf, specifierOf, type Tree } from "./syntax.ts";

/** A place where a name is given to something. */
export interface Binding {
  name: string;
  node: Node;
  value?: Node;
  aliasOf: string[];
}

/** Stands for a file's default export, which has no name of its own. */
function defaultOf(path: string): string {
  return `default of ${posix.basename(path).replace(/\.[cm]?[jt]s$/, "")}`;
}

export function bindingsOf(tree: Tree): Binding[] {
  return tree.nodes.flatMap((node) => {
    const found = asBinding(tree, node);
    if (found?.name === undefined) return [];
    const { name, value } = found;
    const aliasOf = found.aliasOf ?? (value ? namesBehind(value) : []);
    // A local variable that happens to share a function's name says nothing about that function.
    const isLocalData = node.type === "VariableDeclarator" && !(value && isFunction(bare(value)));
    return isLocalData && !isTopLevel(tree, node) ? [] : [{ name, node, value, aliasOf }];
  });
}

function asBinding(tree: Tree, node: Node): Partial<Binding> | undefined {
  switch (node.type) {
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "TSDeclareFunction":
      return { name: node.id?.name, value: node, aliasOf: [] };
    case "ObjectMethod":
    case "ClassMethod":
    case "TSDeclareMethod":
      return { name: nameOf(node.key), value: node };
    case "ClassProperty":
      return { name: nameOf(node.key), value: node.value ?? undefined };
    case "ObjectProperty":
      return tree.parents.get(node)?.type === "ObjectPattern"
        ? { name: nameOf(node.value), value: node.key }
        : { name: nameOf(node.key), value: node.value };
    case "VariableDeclarator":
      return { name: nameOf(node.id), value: node.init ?? undefined };
    case "AssignmentExpression":
      return {
        name: nameOf(node.left) === "exports" ? defaultOf(tree.path) : nameOf(node.left),
        value: node.right,
      };
    case "ExportDefaultDeclaration":
      return { name: defaultOf(tree.path), value: node.declaration };
    case "ExportSpecifier":
      return { name: nameOf(node.exported), aliasOf: [importedName(tree, node, node.local.name)] };
    case "ImportSpecifier":
      return { name: node.local.name, aliasOf: [importedName(tree, node, nameOf(node.imported) ?? "")] };
    case "ImportDefaultSpecifier":
      return { name: node.local.name, aliasOf: [importedName(tree, node, "default")] };
    default:
      return undefined;
  }
}

function importedName(tree: Tree, specifier: Node, name: string): string {
  const from = specifierOf(tree.parents.get(specifier) ?? specifier);
  return name === "default" && from !== undefined ? defaultOf(from) : name;
}

/** The names that an expression passes on: `a`, `x.a`, `a.bind(x)`, `wrap(a)`, `require("./a")`. */
function namesBehind(value: Node): string[] {
  const node = bare(value);
  const required = specifierOf(node);
  if (required !== undefined) return [defaultOf(required)];
  if (node.type === "AssignmentExpression") return namesBehind(node.left);
  if (node.type === "FunctionExpression" || node.type === "FunctionDeclaration")
    return node.id ? [node.id.name] : [];
  if (node.type === "CallExpression") {
    const { callee } = node;
    if (callee.type === "MemberExpression" && nameOf(callee) === "bind") return namesBehind(callee.object);
    return node.arguments.flatMap(namesBehind);
  }
  const name = nameOf(node);
  return name === undefined ? [] : [name];
}
