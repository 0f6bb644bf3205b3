// Reads an assignment's module from disk. It needs no build and no node_modules beside it.

import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, extname, isAbsolute, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import jsTokens from "js-tokens";
import { transform } from "sucrase";
import { mistake } from "../../checks/mistake.ts";
import { GraderFault, messageOf } from "../../model/fault.ts";
import type { PackedModule } from "../../model/grader.ts";
import { isFile, readText } from "../../runtimes/node/disk.ts";
import { formatByName } from "../../source/language.ts";
import { evaluate, type Imports, spellingsOfPath } from "../module.ts";
import type { Packed } from "./authored.ts";

const USUAL_NAME = "assignment.ts";

/**
 * The code without `import.meta`, which CommonJS lacks, and without comments, since students may be given it.
 * Texts and line numbers stay as they are.
 */
function portable(code: string): string {
  const tokens = [...jsTokens(code)].map(({ type, value }) =>
    type.endsWith("Comment") ? ` ${value.replace(/[^\n]/g, "")}` : value,
  );
  for (const [at, token] of tokens.entries())
    if (token === "import" && tokens[at + 1] === "." && tokens[at + 2] === "meta")
      tokens.splice(at, 3, "importMeta");
  return tokens.join("");
}

function toCommonJs(path: string, text: string): string {
  if (path.endsWith(".json")) return `module.exports = ${text};`;
  try {
    // Sucrase keeps line numbers, so an error names the line that the author wrote.
    const { code } = transform(text, { transforms: ["typescript", "imports"], disableESTransforms: true });
    return portable(code);
  } catch (error) {
    const line = Object(error).loc?.line;
    throw mistake(line ? `${path}, line ${line}` : path, `${messageOf(error).replace(/ \(\d+:\d+\)$/, "")}.`);
  }
}

function surroundingsOf(entry: string): Imports {
  const folder = dirname(entry);
  return {
    find(asked) {
      const path = spellingsOfPath(asked).find((it) => isFile(join(folder, it)));
      return path === undefined ? undefined : { path, code: toCommonJs(path, readText(join(folder, path))) };
    },
    require: createRequire(entry),
    metaOf(path) {
      const filename = join(folder, path);
      return { filename, dirname: dirname(filename), url: pathToFileURL(filename).href };
    },
  };
}

/** An assignment imports nimgrade or lists its checks, and a test file does neither. */
function refuseTestFile(path: string): void {
  const [name, text] = [basename(path), readText(path)];
  const isPython = name.endsWith(".py");
  const hasTests = isPython
    ? /\b(unittest|pytest|def test)/.test(text)
    : /^\s*x?(describe|test|it)[.(]/m.test(text) && !/["']nimgrade["']|\bchecks\s*:/.test(text);
  const command = `nimgrade new FOLDER --from ${name} --reference solution${extname(name)}`;
  if (hasTests)
    throw new GraderFault(
      "usage",
      `${name} is a test file, and not an assignment. Make one of it with: ${command}`,
    );
  if (isPython)
    throw new GraderFault(
      "usage",
      `${name} is Python, and an assignment is a module such as ${USUAL_NAME}. To start one, run: nimgrade new FOLDER`,
    );
}

/** `path` is the module, or the folder that holds `assignment.ts`. */
export function packAssignment(path: string): Packed {
  const entry = [resolve(path), resolve(path, USUAL_NAME)].find(isFile);
  // A report holds no absolute path.
  if (entry === undefined)
    throw new GraderFault("usage", `There is no assignment at ${isAbsolute(path) ? basename(path) : path}.`);
  refuseTestFile(entry);
  const folder = dirname(entry);
  const module: PackedModule = { entry: basename(entry), files: {} };
  const definition = evaluate(module, surroundingsOf(entry));
  const starter = resolve(folder, definition.starter ?? "starter");
  if (definition.starter !== undefined && !existsSync(starter))
    throw mistake("defineAssignment", `there is no starter folder ${definition.starter}.`);
  const names = existsSync(starter) ? readdirSync(starter).filter((name) => formatByName(name)) : [];
  const starters = Object.fromEntries(names.sort().map((name) => [name, readText(join(starter, name))]));
  return { folder, module, definition, starters };
}
