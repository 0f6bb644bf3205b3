// What becomes of the work when the student opens or pastes something. What cannot be code is refused, with its name.

import { strToU8 } from "fflate";
import posix from "path-browserify";
import { refuse } from "../../../classroom/sources/limits.ts";
import { profileOf } from "../../../languages/profile.ts";
import type { Assignment } from "../../../model/assignment.ts";
import { type Dialect, dialectOf } from "../../../model/language.ts";
import type { Files } from "../../../model/source.ts";
import { faultOfFile, faultOfText, otherLanguage } from "../../../runtimes/browser/foreign.ts";
import { candidatesAmong } from "../../../source/candidates.ts";
import { findEntry } from "../../../source/entry.ts";
import { memoryFiles } from "../../../source/files.ts";
import { extensionOf, formatByName, formatOf } from "../../../source/language.ts";
import { needsJupyter, textAsNotebook } from "./cells.ts";
import type { Chosen } from "./read.ts";
import { filesOf, sheetOf, type Work, workOf } from "./work.ts";

/** What the page was made for. */
export interface Lab {
  assignment: Assignment;
  dialect: Dialect;
  starter: Work;
}

export function opened(lab: Lab, work: Work, name: string, { files, entry }: Chosen): Work {
  if (entry !== undefined && isProvided(lab, entry))
    refuse(`${entry} is provided, so it is already there in every run. Open your own file.`);
  if (entry !== undefined && lab.starter.files.size > 1) return joined(lab, work, memoryFiles(files), entry);
  const chosen = memoryFiles(files);
  const paths = [...files.keys()];
  const open =
    entry ??
    findEntry(chosen, [lab.assignment]).best[0]?.path ??
    paths.find(formatByName) ??
    paths[0] ??
    refuse(`${name} holds no files.`);
  // Where a lab has several files, the first may still be empty.
  if (lab.assignment.otherFiles === undefined) requireCode(lab, chosen, open);
  const isMisread = entry !== undefined && dialectOf(formatOf(chosen, open)) !== lab.dialect;
  if (!isMisread) return workOf(files, open, entry !== undefined);
  // Its name tells no language, and grading would guess the wrong one.
  const usual = lab.assignment.stems[0] + usualExtension(lab);
  return workOf(new Map([[usual, chosen.read(open)]]), usual, true);
}

/** In a lab of several files, one that is opened takes the place of its namesake, and the others stay. */
function joined(lab: Lab, work: Work, chosen: Files, entry: string): Work {
  const name = entry.replace(/ ?\(\d+\)(?=\.\w+$)/, "");
  const namesake = [...work.files.keys()].find((path) => posix.basename(path) === name);
  const isData = namesake !== undefined && formatByName(name) === undefined;
  if (!isData) requireCode(lab, chosen, entry);
  const open = namesake ?? name;
  const edits = new Map([...work.edits].filter(([path]) => path !== open));
  return { files: new Map(work.files).set(open, chosen.read(entry)), edits, open };
}

export function isProvided({ assignment }: Lab, path: string): boolean {
  return Object.hasOwn(assignment.provided ?? {}, posix.basename(path));
}

function requireCode({ dialect }: Lab, files: Files, path: string): void {
  const fault = faultOfFile(files, path, dialect);
  if (fault !== undefined) throw fault;
}

function usualExtension({ dialect }: Lab): string {
  return profileOf(dialect).extension;
}

export function isNotebookJson(text: string): boolean {
  return formatOf(memoryFiles(new Map([["pasted", strToU8(text)]])), "pasted") === "notebook";
}

function notebookName({ assignment: { notebook, stems } }: Lab): string {
  return `${notebook ?? stems[0]}.ipynb`;
}

/**
 * The work with pasted text as all of its open file, as if that file had been opened.
 * Code that only Jupyter could run becomes a notebook, so that what is downloaded is what was checked.
 */
export function pasted(lab: Lab, work: Work, text: string): Work {
  const isJson = isNotebookJson(text);
  if (isJson && lab.dialect !== "python") throw otherLanguage("The pasted notebook", "python", lab.dialect);
  const fault = isJson ? undefined : faultOfText("The pasted code", text, lab.dialect);
  if (fault !== undefined) throw fault;
  const isNotebook = isJson || sheetOf(work).isNotebook || becomesNotebook(lab, work, text);
  const path = isNotebook && !sheetOf(work).isNotebook ? notebookName(lab) : work.open;
  const others = [...filesOf(work)].filter(([other]) => other !== work.open);
  const bytes = strToU8(isNotebook && !isJson ? textAsNotebook(text) : text);
  return workOf(new Map([...others, [path, bytes]]), path, others.length === 0);
}

/** Whether pasting this turns the open file into a notebook. */
export function becomesNotebook(lab: Lab, work: Work, text: string): boolean {
  const isEntry = work.files.size === 1 || work.open === lab.starter.open;
  return lab.dialect === "python" && isEntry && !sheetOf(work).isNotebook && needsJupyter(text);
}

/** The name under which to hand in the open file: `nim (1).py` and `homework.txt` are both `nim.py`. */
export function nameToHandIn(lab: Lab, work: Work): string {
  const { assignment } = lab;
  const files = memoryFiles(work.files);
  const [candidate] = candidatesAmong([work.open], files, [assignment]);
  const own = posix.basename(work.open);
  const isHelper = work.files.size > 1 && (candidate?.naming === "other" || !formatByName(own));
  if (candidate === undefined || candidate.naming === "exact" || isHelper) return own;
  if (sheetOf(work).isNotebook) return notebookName(lab);
  const extension = formatByName(own)
    ? /^\.\w+/.exec(extensionOf(own))?.[0].toLowerCase()
    : usualExtension(lab);
  return `${candidate.usual}${extension}`;
}
