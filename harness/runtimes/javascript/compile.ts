import { createRequire } from "node:module";
import type { Node } from "@babel/types";
import { type Transform, transform } from "sucrase";
import type { Problem } from "../../model/observation.ts";
import { packagePath } from "../node/installation.ts";
import { publishedValues } from "./published.ts";
import { applyEdits, exportEdits, wrapperEdits } from "./rewrite.ts";
import { isTopLevel, type Tree } from "./syntax.ts";
import type * as FullCompiler from "./typescript.ts";

/** A file as a function expression that the guest's module loader can call. */
export interface Compiled {
  code: string;
  /** The source line behind a place in `code`. */
  sourceLine(line: number, column: number): number;
}

export interface CompileOptions {
  typescript: boolean;
  /** The exports that should stay within reach if loading stops early. */
  exportNames: Set<string>;
  /** Use TypeScript's own compiler, because the quick way gave something that does not run. */
  fully: boolean;
}

const MODULE_SYNTAX = /^(Import|Export\w+)Declaration$|^TS(ExportAssignment|ImportEqualsDeclaration)$/;

export function compile(tree: Tree, { typescript, exportNames, fully }: CompileOptions): Compiled | Problem {
  const isModule = tree.program.body.some((statement) => MODULE_SYNTAX.test(statement.type));
  const isUnusual = tree.nodes.some(needsFullCompiler);
  const quick = fully || isUnusual ? undefined : strip(tree, typescript, isModule);
  // TypeScript emits code even for broken input, so it is not asked to mend what the parser objected to.
  const plain = quick ?? (isUnusual ? undefined : tree.suspect) ?? compileFully(tree, isModule);
  if ("kind" in plain) return plain;

  const getters = publishedValues(tree, exportNames).map(([name, code]) => `${name}: () => (${code})`);
  const strict = isModule || tree.program.directives.some(({ value }) => value.value === "use strict");
  const awaits = tree.nodes.some((node) => isAwait(node) && isTopLevel(tree, node));
  // All on the first line, to keep line numbers. The inner function lets a student declare `__dirname`.
  const opening =
    "(function (exports, require, module, __filename, __dirname, __loader) {" +
    `return ${awaits ? "async " : ""}function () {${strict ? '"use strict";' : ""}__loader.publish({${getters.join(",")}});`;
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
  if (node.type === "TSImportEqualsDeclaration")
    return node.isExport === true || node.moduleReference.type !== "TSExternalModuleReference";
  return node.type === "Decorator" || node.type === "ClassAccessorProperty";
}

/** The quick way, which keeps every line where it is. */
function strip(tree: Tree, typescript: boolean, isModule: boolean): Compiled | undefined {
  const text = applyEdits(tree.text, [
    ...wrapperEdits(tree, isModule),
    ...(isModule ? exportEdits(tree) : []),
  ]);
  const transforms: Transform[] = [];
  if (typescript) transforms.push("typescript");
  if (isModule) transforms.push("imports");
  try {
    const code =
      transforms.length === 0 ? text : transform(text, { transforms, disableESTransforms: true }).code;
    return { code, sourceLine: (line) => line };
  } catch {
    return undefined;
  }
}

function compileFully(tree: Tree, isModule: boolean): Compiled | Problem {
  const compiler: typeof FullCompiler = createRequire(import.meta.url)(packagePath("dist/typescript.cjs"));
  return compiler.transpile(tree.path, applyEdits(tree.text, wrapperEdits(tree, isModule)));
}
