import { posix } from "node:path";
import type { Report } from "../../model/report.ts";
import type { Source } from "../../model/source.ts";
import { openFiles } from "../../runtimes/node/disk.ts";
import { codeOf } from "../../source/excerpts.ts";
import { codeText, formatByName } from "../../source/language.ts";
import { fileStems } from "./reports.ts";

/** The graded code as tools that look for copies take it: flat, in UTF-8, and with a notebook's code as Python. */
export function sourceFiles(source: Source, report: Report): [name: string, text: string][] {
  const code = codeOf(openFiles(source), report);
  if (code === undefined) return [];
  const stems = fileStems(code.paths.map((path) => posix.parse(path).name));
  return code.paths.map((path, index) => {
    const extension = formatByName(path) === "notebook" ? ".py" : posix.extname(path).toLowerCase();
    return [stems[index] + extension, codeText(code.files, path)];
  });
}
