// The editor, and all that the rest of the page may do with it.
import "./editor.css";
import {
  defaultKeymap,
  indentLess,
  indentMore,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import {
  bracketMatching,
  getIndentUnit,
  indentOnInput,
  indentUnit,
  type Language,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, Prec } from "@codemirror/state";
import { type Command, EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Location } from "../../../model/report.ts";
import { inertLine } from "../../../model/text.ts";
import { replacement, untilChanged, workField, workHistory } from "./history.ts";
import { lineNow, type Marks, marking, setMarks } from "./marks.ts";
import { part } from "./parts.ts";
import { sheetOf, type Work } from "./work.ts";

export interface Syntax {
  language: Language;
  /** For a file that has no indented line yet. */
  indent: string;
}

export interface Editor {
  work(): Work;
  /** It can be undone. */
  replace(work: Work): void;
  undo(): void;
  redo(): void;
  can(step: "undo" | "redo"): boolean;
  mark(marks: Marks): void;
  /** Shows a line of that work. Only a jump moves the page and the keyboard's focus. */
  reveal(work: Work, location: Location, isJump?: boolean): void;
  /** The open file's text as it would be after a paste. */
  textWith(text: string): string;
  insert(text: string): void;
}

const [undoWork, redoWork] = [untilChanged(undo), untilChanged(redo)];

/** Tab indents the line, unless the cursor stands after text. */
const tab: Command = (view) => {
  const { state } = view;
  const { from, empty } = state.selection.main;
  if (!empty || state.sliceDoc(state.doc.lineAt(from).from, from).trim() === "") return indentMore(view);
  view.dispatch(state.replaceSelection(" ".repeat(getIndentUnit(state))), { userEvent: "input" });
  return true;
};

const KEYS = [
  { key: "Mod-z", run: undoWork },
  { key: "Mod-y", run: redoWork },
  { key: "Mod-Shift-z", run: redoWork },
  { key: "Tab", run: tab, shift: indentLess },
  // The page checks on this one.
  ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
];

export function openEditor(
  first: Work,
  syntax: Syntax,
  onChange: (work: Work, before: Work) => void,
): Editor {
  const hasText = (state: EditorState): boolean => sheetOf(state.field(workField)).text !== undefined;
  const view = new EditorView({
    parent: part("editor"),
    doc: sheetOf(first).text,
    extensions: [
      workHistory(first),
      marking,
      syntax.language,
      syntaxHighlighting(classHighlighter),
      // Python refuses a file in which tabs and spaces are mixed, so the file's own way is followed.
      indentUnit.compute([workField], (state) => {
        const own = /[:{]\n(\t| {2,8})\S/.exec(sheetOf(state.field(workField)).text ?? "");
        return own?.[1] ?? syntax.indent;
      }),
      indentOnInput(),
      bracketMatching(),
      highlightSpecialChars(),
      keymap.of(KEYS),
      // The page opens a dropped file, where the editor would put its text at the pointer.
      Prec.highest(
        EditorView.domEventHandlers({ drop: (event) => event.dataTransfer?.types.includes("Files") }),
      ),
      EditorView.editable.compute([workField], hasText),
      EditorState.changeFilter.of(({ startState, effects }) => effects.length > 0 || hasText(startState)),
      EditorView.contentAttributes.of({ "aria-label": "Your code", "aria-describedby": "keys" }),
      EditorView.updateListener.of(({ state, startState }) => {
        const [work, before] = [state.field(workField), startState.field(workField)];
        if (work !== before) onChange(work, before);
      }),
    ],
  });
  const work = (): Work => view.state.field(workField);
  const replace = (next: Work): void => {
    const isOtherFile = next.open !== work().open;
    view.dispatch(replacement(view.state, next));
    if (isOtherFile) view.scrollDOM.scrollTop = 0;
  };
  return {
    work,
    replace,
    undo: () => undoWork(view),
    redo: () => redoWork(view),
    can: (step) => (step === "undo" ? undoDepth : redoDepth)(view.state) > 0,
    mark: (marks) => view.dispatch({ effects: setMarks.of(marks) }),
    reveal(checked, location, isJump = false) {
      const open = [...work().files.keys()].find((path) => inertLine(path) === location.file);
      if (open !== undefined && open !== work().open) replace({ ...work(), open });
      const line = lineNow(view.state, checked, location);
      if (line === undefined) return;
      if (isJump) {
        view.dispatch({ selection: { anchor: line.from + Math.max(line.text.search(/\S/), 0) } });
        // On a touch screen, focus would cover the line with a keyboard.
        if (!matchMedia("(pointer: coarse)").matches) view.focus();
        part("work").scrollIntoView({ block: "nearest" });
      }
      scrollWithin(view, line.from);
    },
    textWith: (text) => view.state.update(view.state.replaceSelection(text)).newDoc.toString(),
    insert(text) {
      view.dispatch(view.state.replaceSelection(text), { userEvent: "input.paste", scrollIntoView: true });
      view.focus();
    },
  };
}

/** The editor's own `scrollIntoView` would move the page too, and with it the button under the student's finger. */
function scrollWithin(view: EditorView, position: number): void {
  const { scrollDOM } = view;
  const scroll = (): void => {
    const { top } = view.lineBlockAt(Math.min(position, view.state.doc.length));
    const [offset, height] = [top - scrollDOM.scrollTop, scrollDOM.clientHeight];
    if (offset < height / 8 || offset > (height * 2) / 3) scrollDOM.scrollTop = top - height / 3;
  };
  scroll();
  // Lines out of sight had only an estimated height.
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}
