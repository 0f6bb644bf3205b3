// The assignment that `nimgrade new --from` writes around a test file and a solution.

import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve, sep } from "node:path";
import { stemOf } from "../../model/assignment.ts";
import { GraderFault } from "../../model/fault.ts";
import { isFile, readText } from "../../runtimes/node/disk.ts";
import { formatByName } from "../../source/language.ts";
import { importedBy, importsOf, withConftest } from "./check-files.ts";
import { idOf } from "./template.ts";

export interface Origins {
  /** The paths of the test file and of a solution. */
  from: string;
  reference: string;
  /** The name of the students' file, where the tests do not show it. */
  file?: string;
}

/** The files of a new assignment, by their paths. `name` is that of its folder. */
export function filesFromTests(
  name: string,
  { from, reference, file }: Origins,
): Map<string, string | Uint8Array> {
  for (const path of [from, reference]) {
    if (!isFile(path)) throw new GraderFault("usage", `There is no file ${path}.`);
    if (formatByName(path) === undefined || (path === from && from.endsWith(".ipynb")))
      throw new GraderFault("usage", `${path} is not a Python, TypeScript or JavaScript file.`);
  }
  if (resolve(from) === resolve(reference))
    throw new GraderFault(
      "usage",
      "--from names the tests, and --reference a solution. They cannot be one file.",
    );
  const plain = stemOf(file ?? basename(reference));
  const dotted = [...readText(from).matchAll(/^[ \t]*(?:from|import) +((\w+)(?:\.\w+)+)/gm)].find(
    ([, path, top = ""]) => path?.endsWith(`.${plain}`) && resolve(reference).split(sep).includes(top),
  )?.[1];
  if (dotted !== undefined)
    throw new GraderFault(
      "usage",
      `${basename(from)} imports ${dotted}, but the students' file is in no package. Write ${plain} wherever it has ${dotted}.`,
    );
  const stem = file === undefined ? studentsStem(from, reference) : stemOf(file);
  const suites = withConftest(from);
  const isOther = (path: string): boolean =>
    stemOf(basename(path)) !== stem && ![reference, ...suites].some((it) => resolve(it) === resolve(path));
  const homes = [dirname(from), dirname(reference)];
  const shared = neededBy(suites, homes).filter(isOther);
  const ofReference = neededBy([reference], [dirname(reference)]).filter(isOther);
  // A module that only the reference imports is part of the solution.
  const provided = [...shared, ...ofReference.filter((it) => formatByName(it) === undefined)];
  const listed = [...new Set(provided.map((it) => JSON.stringify(`./${basename(it)}`)))];
  const solution = `solution${extname(reference)}`;
  const module = `import { defineAssignment, tests } from "nimgrade";

export default defineAssignment({
  id: "${idOf(name)}",
  title: ${JSON.stringify(name)},
  file: ${JSON.stringify(stem)},
  reference: "./${solution}",${listed.length > 0 ? `\n  provided: [${listed.join(", ")}],` : ""}
  checks: [tests(${JSON.stringify(`./${basename(from)}`)})],
});
`;
  return new Map<string, string | Uint8Array>([
    ...[...suites, ...shared, ...ofReference].map((it) => [basename(it), readFileSync(it)] as const),
    [solution, readFileSync(reference)],
    ["assignment.ts", module],
  ]);

  /** The code that these files import and the data that they name, and so on from there. */
  function neededBy(paths: string[], folders: string[]): string[] {
    const beside = folders.flatMap((home) => readdirSync(home).map((it) => join(home, it))).filter(isFile);
    const found = new Set(paths);
    for (const path of found) {
      if (formatByName(path) === undefined || !(paths.includes(path) || isOther(path))) continue;
      const [text, imported] = [readText(path), importedBy(path, folders)];
      const isQuoted = (it: string): boolean => ['"', "'"].some((mark) => text.includes(it + mark));
      for (const other of beside)
        if (
          formatByName(other)
            ? imported.includes(basename(other))
            : extname(other) && isQuoted(basename(other))
        )
          found.add(other);
    }
    return [...found];
  }
}

/** The module that the tests are named after, or else the one from which they take most of the reference's names. */
function studentsStem(tests: string, reference: string): string {
  const [text, imports] = [readText(tests), [...new Set(importsOf(tests))]];
  const namesake = stemOf(basename(tests)).replace(/^tests?[_-]?|[._-]?(tests?|spec|tester)$/i, "");
  const own = stemOf(basename(reference));
  const known = [namesake, own].find((it) => imports.includes(it));
  if (known !== undefined) return known;
  const defined = [...readText(reference).matchAll(/\b(?:def|class|function|const) (\w+)/g)].map(
    ([, it]) => it,
  );
  const takenFrom = (module: string): number => {
    const name = module.replace(/\W/g, "\\$&");
    const alias = new RegExp(`import ${name} as (\\w+)`).exec(text)?.[1] ?? name;
    const uses = text.match(
      new RegExp(
        `from ${name} import (\\([^)]*|.*)|\\b${alias}\\.\\w+|\\{[^{}]*\\}[^{}\\n]*/${name}\\b`,
        "g",
      ),
    );
    const words = new Set(uses?.join().match(/\w+|\*/g));
    return defined.filter((it) => words.has(it ?? "")).length + Number(words.has("*")) / 2;
  };
  const [best, next] = imports.toSorted((a, b) => takenFrom(b) - takenFrom(a));
  const isSole = imports.length === 1 && !tests.endsWith(".py");
  if (best !== undefined && (isSole || takenFrom(best) > (next === undefined ? 0 : takenFrom(next))))
    return best;
  const run = [namesake, own].find((it) => it !== "" && text.includes(`${it}${extname(reference)}`));
  if (run !== undefined) return run;
  throw new GraderFault(
    "usage",
    `${basename(tests)} does not show which file students write. Name it with --file.`,
  );
}
