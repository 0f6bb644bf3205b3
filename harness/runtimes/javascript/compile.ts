import { createRequire } from "node:module";
import type { Node } from "@babel/types";
import { type Transform, transform } from "sucrase";
import { packagePath } from "../../installation.ts";
import type { Problem } from "../../model/observation.ts";
import { publishedVariables } from "./bindings.ts";
import { isTopLevel, type Tree } from "./syntax.ts";
import type * as FullCompiler from "./typescript.ts";

/** A file as a function expression that the guest's module loader can call. */
export interface Compiled {
  code: string;
  /** The source line behind a place in `code`. */
  sourceLine(line: number, column: number): number;
}

const MODULE_SYNTAX = /^(Import|Export\w+)Declaration$|^TS(ExportAssignment|ImportEqualsDeclaration)$/;
const WRAPPER_NAMES = new Set(["require", "exports", "module"]);

/** `exportNames` are the exports that should stay within reach if loading stops early. */
export function compile(tree: Tree, typescript: boolean, exportNames: Set<string>): Compiled | Problem {
  const isModule = tree.program.body.some((statement) => MODULE_SYNTAX.test(statement.type));
  const text = rewrite(tree, isModule);
  const plain =
    (tree.nodes.some(needsFullCompiler) ? undefined : strip(text, typescript, isModule)) ??
    compileFully(tree, text);
  if ("kind" in plain) return plain;

  const getters = publishedVariables(tree)
    .filter(([exported]) => exportNames.has(exported))
    .map(([exported, variable]) => `${exported}: () => ${variable}`);
  // Real modules export their functions before their first statement runs, which import cycles rely on.
  const hoisted = tree.program.body.flatMap((it) => {
    const declared = it.type === "ExportNamedDeclaration" ? it.declaration : undefined;
    return declared?.type === "FunctionDeclaration" && declared.id
      ? `exports.${declared.id.name} = ${declared.id.name};`
      : [];
  });
  const strict = isModule || tree.program.directives.some(({ value }) => value.value === "use strict");
  const awaits = tree.nodes.some((node) => isAwait(node) && isTopLevel(tree, node));
  // All on the first line, to keep line numbers. The inner function lets a student declare `__dirname`.
  const opening =
    `(function (exports, require, module, __filename, __dirname, __loader) { return ${awaits ? "async " : ""}function () {` +
    `${strict ? '"use strict";' : ""}__loader.publish({${getters.join(",")}});${hoisted.join("")}`;
  return {
    code: `${opening}${plain.code}\n}})`,
    sourceLine: (line, column) => plain.sourceLine(line, line === 1 ? column - opening.length : column),
  };
}

function isAwait(node: Node): boolean {
  return node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
}

/** Syntax that Sucrase drops or passes on, and QuickJS does not know. */
function needsFullCompiler(node: Node): boolean {
  if (node.type === "TSModuleDeclaration") return !node.declare;
  if (node.type === "VariableDeclaration") return node.kind.endsWith("using");
  return node.type === "Decorator" || node.type === "ClassAccessorProperty";
}

/** The quick way, which keeps every line where it is. */
function strip(text: string, typescript: boolean, isModule: boolean): Compiled | undefined {
  const transforms: Transform[] = [
    ...(typescript ? (["typescript"] as const) : []),
    ...(isModule ? (["imports"] as const) : []),
  ];
  try {
    const code =
      transforms.length === 0 ? text : transform(text, { transforms, disableESTransforms: true }).code;
    return { code, sourceLine: (line) => line };
  } catch {
    return undefined;
  }
}

function compileFully(tree: Tree, text: string): Compiled | Problem {
  // TypeScript emits code even for broken input, so what it is asked to mend must be valid.
  if (tree.suspect !== undefined && !tree.nodes.some(needsFullCompiler)) return tree.suspect;
  const compiler: typeof FullCompiler = createRequire(import.meta.url)(packagePath("dist/typescript.cjs"));
  return compiler.transpile(tree.path, text);
}

/** Replaces what only works in a real module. No edit adds or removes a line. */
function rewrite(tree: Tree, isModule: boolean): string {
  // `const require = createRequire(...)` would hide the `require` that compiled imports call.
  const hidden = new Set<string>();
  for (const node of isModule ? tree.nodes : []) {
    const declared =
      node.type === "VariableDeclarator"
        ? node.id
        : node.type.startsWith("Import") && "local" in node && node.local;
    if (declared && declared.type === "Identifier" && WRAPPER_NAMES.has(declared.name))
      hidden.add(declared.name);
  }
  const replacement = (node: Node): string | undefined => {
    if (node.type === "InterpreterDirective") return "";
    if (node.type === "Import") return "__loader.import";
    if (node.type === "MetaProperty" && node.meta.name === "import") return "__loader.meta";
    if (node.type !== "Identifier" || !hidden.has(node.name)) return undefined;
    const parent = tree.parents.get(node);
    const isKey =
      parent &&
      (("property" in parent && parent.property === node) || ("key" in parent && parent.key === node));
    return isKey ? undefined : `${node.name}_`;
  };
  const edits = tree.nodes.flatMap((node) => {
    const text = replacement(node);
    const start = node.start ?? 0;
    // An identifier's range takes in its type annotation.
    const end = node.type === "Identifier" ? start + node.name.length : (node.end ?? start);
    return text === undefined ? [] : [{ start, end, text }];
  });
  let result = "";
  let done = 0;
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    if (start < done) continue;
    result += tree.text.slice(done, start) + text;
    done = end;
  }
  return result + tree.text.slice(done);
}
