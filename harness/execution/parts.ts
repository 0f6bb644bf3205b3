// An assignment may ask for several files.

import type { Assignment } from "../model/assignment.ts";
import type { Plan } from "../model/plan.ts";
import type { Files } from "../model/source.ts";
import { locate } from "../source/files.ts";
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
  // The other files import the entry by its proper name, whatever it was handed in as.
  const proper = besideEntry(entry, `${assignment.stems[0]}${extension}`);
  const overlay =
    format === "notebook"
      ? source.overlay
      : new Map([...(source.overlay ?? []), [proper, files.read(entry)]]);
  const others = Object.entries(otherFiles).map(([stem, start]): Part => {
    const path = [
      extension,
      ...(format === "python" || format === "notebook" ? [] : [".ts", ".js", ".mjs", ".cjs"]),
    ]
      .map((it) => locate(files, besideEntry(entry, stem + it)))
      .find((it) => it !== undefined);
    const own = { ...assignment, stems: [stem], exports: exportsOf(stem), start, otherFiles: undefined };
    const subject = path && {
      ...whole,
      source: { ...source, overlay },
      entry: path,
      format: formatOf(files, path),
      assignment: own,
    };
    return { stem, name: stem + extension, subject: subject || undefined };
  });
  const first = { ...whole, assignment: { ...assignment, exports: exportsOf(), otherFiles: undefined } };
  return [{ stem: undefined, name: entry, subject: first }, ...others];
}

/** The checks of one file. */
export function planOfPart(plan: Plan, stem: string | undefined): Plan {
  const isOwn = ({ file }: { file?: string }): boolean => file === stem;
  if (plan.checks.every(isOwn) && plan.runs.every(isOwn)) return plan;
  return { ...plan, runs: plan.runs.filter(isOwn), checks: plan.checks.filter(isOwn) };
}
