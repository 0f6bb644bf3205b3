// What becomes of the work when the student opens or pastes something. What cannot be code is refused, with its name.
import { strToU8 } from "fflate";
import { refuse } from "../../../classroom/sources/limits.ts";
import type { Assignment } from "../../../model/assignment.ts";
import { type Dialect, dialectOf } from "../../../model/language.ts";
import { faultOfFile, faultOfText } from "../../../runtimes/browser/foreign.ts";
import { candidatesAmong } from "../../../source/candidates.ts";
import { findEntry } from "../../../source/entry.ts";
import { memoryFiles } from "../../../source/files.ts";
import { extensionOf, formatByName, formatOf, languageOf } from "../../../source/language.ts";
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
  const chosen = memoryFiles(files);
  const paths = [...files.keys()];
  // In a lab of several files, they can be opened one at a time.
  if (lab.starter.files.size > 1 && work.files.size > 1) {
    const isPart = (path: string): boolean => work.files.has(path) || lab.starter.files.has(path);
    if (entry !== undefined && isPart(entry)) {
      const fault = formatByName(entry) && faultOfFile(chosen, entry, lab.dialect);
      if (fault) throw fault;
      const edits = new Map([...work.edits].filter(([path]) => path !== entry));
      return { files: new Map([...work.files, ...files]), edits, open: entry };
    }
  }
  const [graded] = findEntry(chosen, [lab.assignment]).best;
  const open = graded?.path ?? paths.find(formatByName) ?? paths[0] ?? refuse(`${name} holds no files.`);
  const fault = faultOfFile(chosen, open, lab.dialect);
  if (fault !== undefined) throw fault;
  if (paths.length > 1 || dialectOf(languageOf(formatOf(chosen, open))) === lab.dialect)
    return workOf(files, open);
  // Grading would guess the wrong language for it.
  return alone(`${lab.assignment.stems[0]}${lab.dialect === "python" ? ".py" : ".ts"}`, chosen.read(open));
}

function alone(path: string, bytes: Uint8Array): Work {
  return workOf(new Map([[path, bytes]]), path);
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
  const fault = faultOfText("The pasted code", text, lab.dialect);
  const isJson = isNotebookJson(text);
  if (fault !== undefined && !isJson) throw fault;
  if (isJson && lab.dialect !== "python")
    return opened(lab, work, "", { files: new Map([["The pasted notebook", strToU8(text)]]) });
  const isNotebook = isJson || sheetOf(work).isNotebook || becomesNotebook(lab, work, text);
  const path = isNotebook && !sheetOf(work).isNotebook ? notebookName(lab) : work.open;
  const others = [...filesOf(work)].filter(([other]) => other !== work.open);
  const bytes = strToU8(isNotebook && !isJson ? textAsNotebook(text) : text);
  return workOf(new Map([...others, [path, bytes]]), path);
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
  const own = work.open.slice(work.open.lastIndexOf("/") + 1);
  const isHelper = work.files.size > 1 && (candidate?.naming === "other" || !formatByName(own));
  if (candidate === undefined || candidate.naming === "exact" || isHelper) return own;
  if (sheetOf(work).isNotebook) return notebookName(lab);
  const usual = lab.dialect === "python" ? ".py" : ".ts";
  const extension = formatByName(own) ? /^\.\w+/.exec(extensionOf(own))?.[0].toLowerCase() : usual;
  return `${candidate.usual}${extension}`;
}
