// Checks the work: on request, and whenever other work comes into the editor from outside.
import { errorReport, gradeSource, headingOf } from "../../../grading/grade.ts";
import { GraderFault } from "../../../model/fault.ts";
import type { Grader } from "../../../model/grader.ts";
import { failedChecks } from "../../../model/report.ts";
import { inertLine } from "../../../model/text.ts";
import { faultOfFile, faultOfText } from "../../../runtimes/browser/foreign.ts";
import type { Activity } from "./activity.ts";
import type { Choice } from "./choice.ts";
import type { Editor, Syntax } from "./editor.ts";
import { follow } from "./follow.ts";
import { becomesNotebook, isNotebookJson, type Lab, opened, pasted } from "./opening.ts";
import { say } from "./parts.ts";
import { readChosen } from "./read.ts";
import { type Checked, dateResult, showResult } from "./result.ts";
import type { Store } from "./store.ts";
import { sheetOf, sourceOf, type Work } from "./work.ts";
import { openWorkspace } from "./workspace.ts";

export interface Page extends Lab {
  syntax: Syntax;
  store: Store;
  activity: Activity;
  /** A grader whose sandboxes end with the signal. */
  graderUntil(signal: AbortSignal): Grader;
}

export interface Checker {
  editor: Editor;
  check(): void;
  open(choice: Choice): void;
  /** Returns false to leave a paste to the editor. */
  paste(text: string, isInEditor: boolean): boolean;
}

export function startChecking(page: Page): Checker {
  let checked: Checked | undefined;
  /** The choice on the disk whose saves are followed. */
  let following: AbortController | undefined;
  let isArriving = false;

  const { editor, replace } = openWorkspace(page, page.syntax, page.store, (work) => {
    dateResult(checked, work);
    // The next save on the disk would replace what is typed here.
    if (!isArriving && stopFollowing())
      say("You changed it here, so saves on your disk are no longer checked.");
  });

  function stopFollowing(): boolean {
    const wasFollowing = following !== undefined;
    following?.abort();
    following = undefined;
    return wasFollowing;
  }

  /** `arrival` gives work to put in the editor first, with the words for that. */
  async function check(name: string, arrival?: () => Promise<[Work, string]>): Promise<void> {
    const outcome = await page.activity.run(
      `Checking ${inertLine(name)}`,
      async (signal): Promise<Checked> => {
        const grader = page.graderUntil(signal);
        try {
          const arrived = await arrival?.();
          signal.throwIfAborted();
          isArriving = true;
          if (arrived !== undefined) replace(...arrived);
          isArriving = false;
          return await checkWork(page, grader, editor.work());
        } catch (error) {
          const unread = `${name} could not be read. It may have been moved or changed, so open it again.`;
          const fault = error instanceof DOMException ? new GraderFault("environment", unread) : error;
          return { report: errorReport(fault, headingOf(grader)) };
        }
      },
    );
    if (outcome === undefined) return;
    checked = outcome;
    dateResult(checked, editor.work());
    say(afterword(outcome, name, following !== undefined));
    showResult(editor, outcome);
  }

  const checkPasted = (text: string): void => {
    stopFollowing();
    void check("the pasted code", async () => {
      const work = pasted(page, editor.work(), text);
      const isRenamed = work.open !== editor.work().open;
      return [
        work,
        isRenamed ? "This is from Jupyter, so it is kept as a notebook." : "This is the pasted code.",
      ];
    });
  };

  return {
    editor,
    check: () => void check(nameOf(editor.work())),
    open(choice) {
      stopFollowing();
      const controller = new AbortController();
      if (choice.isHeld) following = controller;
      void follow(choice, controller.signal, (files) =>
        check(choice.name, async () => {
          const chosen = await readChosen(await files, choice.isOneFile);
          return [opened(page, editor.work(), choice.name, chosen), `Opened ${inertLine(choice.name)}.`];
        }),
      );
    },
    paste(text, isInEditor) {
      const work = editor.work();
      // Beside the editor, a paste is the whole file, unless that would take away what was typed here.
      const isWhole = isNotebookJson(text) || (!isInEditor && !work.edits.has(work.open));
      if (isWhole) checkPasted(text);
      else if (becomesNotebook(page, work, text)) checkPasted(editor.textWith(text));
      else if (isInEditor) return false;
      else editor.insert(text);
      return true;
    },
  };
}

const TOO_DEEP =
  "Your recursion went deeper than the few hundred calls that a browser allows. If it never stops, mend it as shown below. If it does stop, run nimgrade check, which allows more.";

/** Grades the work, and takes back a zero that may not be true. */
async function checkWork({ dialect, assignment }: Lab, grader: Grader, work: Work): Promise<Checked> {
  const source = sourceOf(work);
  const report = await gradeSource(grader, source);
  const entry = [...work.files.keys()].find((path) => path === report.submission.entry);
  if (report.status !== "failed" || entry === undefined) return { work, report };
  const ungraded = (fault: GraderFault): Checked => ({ work, report: errorReport(fault, headingOf(grader)) });
  // An empty editor, or one that holds the other language, gets the answer that such a file would.
  const fault =
    faultOfText(`The code in ${entry}`, sheetOf(work, entry).text ?? "", dialect) ??
    (assignment.otherFiles ? undefined : faultOfFile(grader.host.openFiles(source), entry, dialect));
  if (fault !== undefined) return ungraded(fault);
  // QuickJS has a smaller stack here than under Node, and an endless recursion cannot be told from a deep one.
  const isTooDeep = failedChecks(report).every(({ failure }) => failure.kind === "stack-overflow");
  if (dialect !== "script" || !isTooDeep) return { work, report };
  return { ...ungraded(new GraderFault("environment", TOO_DEEP)), doubted: report };
}

function nameOf({ files, open }: Work): string {
  return files.size === 1 ? open : "your files";
}

function afterword(
  { report: { score, maxScore }, work }: Checked,
  name: string,
  isFollowed: boolean,
): string {
  if (work === undefined) return `No grade for ${inertLine(name)}. The code in the editor is unchanged.`;
  const outcome = score === null ? "no grade" : `${score} out of ${maxScore}`;
  const again = isFollowed ? " It is checked again each time that you save." : "";
  return `Checked ${inertLine(nameOf(work))} at ${new Date().toLocaleTimeString()}: ${outcome}.${again}`;
}
