import type { Node } from "@babel/types";
import { type Transform, transform } from "sucrase";
import type { Problem } from "../../../model/observation.ts";
import { frameAround, tracingEdits, watchingEdits } from "./instrument.ts";
import { publishedValues } from "./published.ts";
import {
  applyEdits,
  type Edit,
  errorEdits,
  exportEdits,
  offeringEdit,
  revealingEdits,
  wrapperEdits,
} from "./rewrite.ts";
import { isAwait, isTopLevel, nameOf, type Tree } from "./syntax.ts";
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
  fullCompiler(): typeof FullCompiler;
  /** What the code is to report. */
  reports: "steps" | "turns" | undefined;
}

export const MODULE_PARAMETERS = "exports, require, module, __filename, __dirname, __loader";

const LAST_MATCH = /\bRegExp\.(\$\d|lastMatch|leftContext|rightContext)/;
const MODULE_SYNTAX = /^(Import|Export\w+)Declaration$|^TS(ExportAssignment|ImportEqualsDeclaration)$/;

export function compile(tree: Tree, options: CompileOptions): Compiled | Problem {
  const { typescript, exportNames, fully, fullCompiler, reports } = options;
  const isModule = tree.program.body.some((statement) => MODULE_SYNTAX.test(statement.type));
  const isUnusual = tree.nodes.some(needsFullCompiler);
  const edits = [
    offeringEdit(tree),
    ...errorEdits(tree),
    ...(reports === "steps" ? tracingEdits(tree) : []),
    ...(reports === "turns" ? watchingEdits(tree) : []),
    ...wrapperEdits(tree, isModule),
    ...revealingEdits(tree),
  ];
  const quick = fully || isUnusual ? undefined : strip(tree, edits, typescript, isModule);
  // TypeScript emits code even for broken input, so it is not asked to mend what the parser objected to.
  const plain =
    quick ??
    (isUnusual ? undefined : tree.suspect) ??
    fullCompiler().transpile(tree.path, applyEdits(tree.text, edits));
  if ("kind" in plain) return plain;

  const published = publishedValues(tree, exportNames);
  const getters = (calls: boolean): string =>
    `{${published.flatMap(([name, code]) => (code.includes("(") === calls ? [`${name}: () => (${code})`] : []))}}`;
  const [framing, unframing] = reports === "steps" ? frameAround(tree.path) : ["", ""];
  const strict = isModule || tree.program.directives.some(({ value }) => value.value === "use strict");
  const setup =
    (LAST_MATCH.test(tree.text) ? "__loader.keepLastMatch();" : "") +
    (tree.nodes.some((node) => splitsLines(tree, node)) ? "__loader.splitsLines();" : "");
  // All on the first line, to keep line numbers. The inner function lets a student declare `__dirname`.
  const opening =
    `(function (${MODULE_PARAMETERS}) {` +
    `return ${awaitsAtTop(tree) ? "async " : ""}function () {${strict ? '"use strict";' : ""}${setup}${framing}__loader.publish(${getters(false)}, ${getters(true)});`;
  return {
    code: `${opening}${plain.code}\n${unframing}}})`,
    sourceLine: (line, column) => plain.sourceLine(line, line === 1 ? column - opening.length : column),
  };
}

export function awaitsAtTop(tree: Tree): boolean {
  return tree.nodes.some((node) => isAwait(node) && isTopLevel(tree, node));
}

function splitsLines({ text }: Tree, node: Node): boolean {
  if (node.type !== "CallExpression" || nameOf(node.callee) !== "split") return false;
  const [separator] = node.arguments;
  return /\\n|EOL/.test(text.slice(separator?.start ?? 0, separator?.end ?? 0));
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
function strip(tree: Tree, edits: Edit[], typescript: boolean, isModule: boolean): Compiled | undefined {
  const text = applyEdits(tree.text, [...edits, ...(isModule ? exportEdits(tree) : [])]);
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
