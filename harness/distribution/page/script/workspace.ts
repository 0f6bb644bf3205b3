// The editor with the controls around it. It keeps every change in the browser.
import { zipSync } from "fflate";
import { inertLine } from "../../../model/text.ts";
import { make } from "../../../reporters/html/dom.ts";
import { type Editor, openEditor, type Syntax } from "./editor.ts";
import { isProvided, type Lab, nameToHandIn } from "./opening.ts";
import { download, enable, part } from "./parts.ts";
import type { Store } from "./store.ts";
import { filesOf, isSameWork, sheetOf, type Work, withoutUnread } from "./work.ts";

const KEPT = "Your work is kept in this browser.";
const NOT_KEPT = "This browser cannot keep your work. Download it before you leave or reload the page.";

/** Saving takes as long as the work is large, so it waits for a pause in the typing. */
const SAVE_AFTER_MS = 250;

export interface Workspace {
  editor: Editor;
  /** Puts other work in the editor, and says what happened and how to undo it. */
  replace(work: Work, what: string): void;
}

export function openWorkspace(
  lab: Lab,
  syntax: Syntax,
  store: Store,
  onChange: (work: Work) => void,
): Workspace {
  const kept = store.load();
  let earlier = kept.earlier;
  /** The last that the student is known to have elsewhere: in the store, or on their disk. */
  let safe = kept.work;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isOpen = false;

  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    const isKept = store.save({ work: editor.work(), earlier });
    if (isKept) safe = editor.work();
    const words = isKept ? KEPT : NOT_KEPT;
    if (part("kept").textContent === words) return;
    Object.assign(part("kept"), { textContent: words, className: isKept ? "detail" : "caution" });
  }

  const editor = openEditor(earlier ?? safe, syntax, (work, before) => {
    if (!isOpen) return;
    if (work.files !== before.files && before.edits.size > 0) earlier = before;
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
    showControls(lab, editor, before);
    if (!isSameWork(work, before)) onChange(work);
  });
  if (earlier !== undefined) editor.replace(safe);
  isOpen = true;

  function replace(work: Work, what: string): void {
    const before = editor.work();
    if (isSameWork(work, before)) return;
    editor.replace(work);
    const isLoss = !isSameWork(before, lab.starter);
    if (sheetOf(work).text !== undefined)
      part("notice").textContent = isLoss ? `${what} Undo brings back what was here.` : what;
  }

  const saveNow = (): void => void (timer !== undefined && save());
  document.addEventListener("visibilitychange", saveNow);
  addEventListener("beforeunload", (event) => {
    saveNow();
    if (editor.work().edits.size > 0 && !isSameWork(editor.work(), safe)) event.preventDefault();
  });
  store.listen((work) => {
    // Typing that is still to be saved is the newer, and what came from the store need not go back there.
    if (timer !== undefined) return;
    replace(work, "This was changed in another tab.");
    clearTimeout(timer);
    [timer, safe] = [undefined, work];
  });

  part("undo").onclick = editor.undo;
  part("redo").onclick = editor.redo;
  part("start-over").onclick = () =>
    replace({ ...lab.starter, files: new Map(lab.starter.files) }, "This is the starter again.");
  const paths = part("paths", HTMLSelectElement);
  paths.onchange = () => editor.replace({ ...editor.work(), open: paths.value });
  part("download").onclick = () => {
    const work = editor.work();
    const bytes = new Map(withoutUnread(filesOf(work))).get(work.open);
    if (bytes === undefined) return;
    download(nameToHandIn(lab, work), bytes);
    if (work.files.size === 1) safe = work;
  };
  part("download-all").onclick = () => {
    safe = editor.work();
    download(`${lab.assignment.id}.zip`, zipSync(Object.fromEntries(withoutUnread(filesOf(safe)))));
  };
  showControls(lab, editor);
  save();
  return { editor, replace };
}

function noticeOn(lab: Lab, work: Work, before = work): string {
  if (sheetOf(work).text === undefined)
    return "This file cannot be edited here: it is not text, or is too large.";
  if (isProvided(lab, work.open))
    return "This file is provided, so your instructor's copy is run in its place.";
  return work.files === before.files
    ? ""
    : "This is another version of your work. Undo and Redo go between them.";
}

function showControls(lab: Lab, editor: Editor, before?: Work): void {
  const work = editor.work();
  enable("undo", editor.can("undo"));
  enable("redo", editor.can("redo"));
  part("notice").textContent = noticeOn(lab, work, before);
  if (work.files === before?.files && work.open === before.open) return;
  const isOneFile = work.files.size === 1;
  const options = [...work.files.keys()].map((value) => make("option", { value }, inertLine(value)));
  const paths = part("paths", HTMLSelectElement);
  paths.replaceChildren(...options);
  Object.assign(paths, { value: work.open, hidden: isOneFile });
  Object.assign(part("name"), { textContent: inertLine(work.open), hidden: !isOneFile });
  part("download").textContent = `Download ${inertLine(nameToHandIn(lab, work))}`;
  part("download-all").hidden = isOneFile;
}
