// An assignment may ask for several files.

import { type Assignment, stemOf } from "../model/assignment.ts";
import { GraderFault } from "../model/fault.ts";
import type { Plan } from "../model/plan.ts";
import type { Files } from "../model/source.ts";
import { someOf } from "../model/text.ts";
import { isNear } from "../source/candidates.ts";
import { extensionOf, formatOf } from "../source/language.ts";
import type { Subject } from "./open.ts";
import { besideEntry } from "./provided.ts";

/** One file that an assignment asks for. It is graded as a submission of its own would be. */
export interface Part {
  /** Undefined for the entry. */
  stem: string | undefined;
  /** The name that the file should have. */
  name: string;
  /** Undefined when there is no such file. */
  subject: Subject | undefined;
}

/** The entry comes first. The other files lie beside it, in its language. */
export function partsOf(whole: Subject, files: Files): Part[] {
  const { source, entry, format, assignment } = whole;
  const { otherFiles } = assignment;
  if (otherFiles === undefined) return [{ stem: undefined, name: entry, subject: whole }];
  const exportsOf = (stem?: string): Assignment["exports"] =>
    assignment.exports.filter(({ file }) => file === stem);
  const extension = format === "notebook" ? ".py" : extensionOf(entry);
  const found = Object.keys(otherFiles).map(
    (stem) => [stem, findBeside(files, entry, stem, extension)] as const,
  );
  // The files import each other by their proper names, whatever they were handed in as.
  const named = [...(format === "notebook" ? [] : [[assignment.stems[0], entry] as const]), ...found];
  const copies = named.flatMap(([stem, path]) =>
    path ? [[besideEntry(entry, stem + extensionOf(path)), files.read(path)] as const] : [],
  );
  const all = { ...whole, source: { ...source, overlay: new Map([...(source.overlay ?? []), ...copies]) } };
  const others = found.map(([stem, path]): Part => {
    const start = otherFiles[stem];
    const own = { ...assignment, stems: [stem], exports: exportsOf(stem), start, otherFiles: undefined };
    const subject = path
      ? { ...all, entry: path, format: formatOf(files, path), assignment: own }
      : undefined;
    return { stem, name: stem + extension, subject };
  });
  const first = { ...all, assignment: { ...assignment, exports: exportsOf(), otherFiles: undefined } };
  return [{ stem: undefined, name: entry, subject: first }, ...others];
}

/** A further file in the entry's dialect: under its own name, or else under the only name that is near it. */
function findBeside(files: Files, entry: string, stem: string, extension: string): string | undefined {
  const extensions = /^\.py/i.test(extension) ? [".py"] : [extension, ".ts", ".js", ".mjs", ".cjs"];
  const names = [...files.list(besideEntry(entry, ".").replace(/^\.$/, ""))].flatMap(([name, kind]) =>
    kind === "file" && extensions.includes(extensionOf(name)) ? [name] : [],
  );
  const near = names.filter((name) => isNear(stemOf(name), stem));
  const exact = extensions.map((it) => stem + it).find((it) => names.includes(it));
  if (exact === undefined && near.length > 1)
    throw new GraderFault(
      "usage",
      `Any of ${someOf(near)} could be ${stem}${extension}. Keep only one of them.`,
    );
  const name = exact ?? near[0];
  return name && besideEntry(entry, name);
}

/** The checks of one file. */
export function planOfPart(plan: Plan, stem: string | undefined): Plan {
  const isOwn = ({ file }: { file?: string }): boolean => file === stem;
  if (plan.checks.every(isOwn) && plan.runs.every(isOwn)) return plan;
  return { ...plan, runs: plan.runs.filter(isOwn), checks: plan.checks.filter(isOwn) };
}
